// The words above the picture: a question, an answer or a score. A screen reader announces them.

class Status {
  constructor() {
    this.line = make("p", "kt-status");
    this.facts = make("p", "kt-unseen"); // what the picture shows to those who can see it
    this.node = labelled(make("div", "kt-said", this.line, this.facts), { role: "status" });
  }

  // An `invitation` stands in for the rest until the last step has been reached.
  show(status = {}, ended) {
    this.inviting = Boolean(status.invitation) && !ended;
    const { lead, text, mood, score, facts } = this.inviting ? { text: status.invitation, mood: "asking" } : status;
    const said = JSON.stringify([lead, text, score, facts]);
    if (said === this.said) return; // or it would be announced again
    this.said = said;
    this.line.className = `kt-status kt-${mood}`;
    this.line.replaceChildren(...(text ? [make("span", "kt-score", score ?? ""), lead ? make("b", "", ` ${lead} `) : "", text] : []));
    put(this.facts, facts ?? "");
  }
}
