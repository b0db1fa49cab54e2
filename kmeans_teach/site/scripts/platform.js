// The learning platform that this page is inside, if any: a SCORM 1.2 `API` on a window above it.

function apiAbove(start) {
  for (let above = start; above; above = above === above.parent ? null : above.parent) {
    try {
      if (above.API?.LMSInitialize) return above.API;
    } catch {
      // That window belongs to another site.
    }
  }
  return null;
}

export const api = apiAbove(window) ?? apiAbove(top.opener);
api?.LMSInitialize("");
export const studentId = api ? String(api.LMSGetValue("cmi.core.student_id") ?? "") : "";
