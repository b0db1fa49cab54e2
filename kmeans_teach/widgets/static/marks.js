// Painting points: as small images when they are few, and straight into pixels when they are many.

const MANY = 3000;

function trace(ctx, shape, x, y, radius) {
  shape.forEach(([dx, dy], i) => ctx[i ? "lineTo" : "moveTo"](x + dx * radius, y - dy * radius));
  ctx.closePath();
}

// A mark is { shape, radius, fill, stroke, weight }, in device pixels.
function paintMark(ctx, mark, x, y, swell = 1) {
  ctx.beginPath();
  trace(ctx, mark.shape, x, y, mark.radius * swell);
  if (mark.fill) {
    ctx.fillStyle = mark.fill;
    ctx.fill();
  }
  if (mark.weight) {
    ctx.strokeStyle = mark.stroke;
    ctx.lineWidth = mark.weight;
    ctx.stroke();
  }
}

// One mark, drawn once: as a small image, and as the offsets and colours of its solid pixels.
function stamp(mark, width) {
  const reach = Math.ceil(mark.radius * 1.5 + mark.weight);
  const side = 2 * reach + 1;
  const image = new OffscreenCanvas(side, side);
  const ctx = image.getContext("2d", { willReadFrequently: true });
  paintMark(ctx, mark, reach + 0.5, reach + 0.5);
  const offsets = [], colours = [];
  new Uint32Array(ctx.getImageData(0, 0, side, side).data.buffer).forEach((colour, i) => {
    if (colour >>> 24 < 110) return;
    offsets.push((Math.floor(i / side) - reach) * width + (i % side) - reach);
    colours.push(colour | 0xff000000);
  });
  return {
    image: image.transferToImageBitmap(), reach,
    offsets: Int32Array.from(offsets), colours: Uint32Array.from(colours),
  };
}

// The points of one step, kept as an image so that a glide need not paint them again.
class Crowd {
  constructor(width, height, xs, ys) {
    Object.assign(this, { xs, ys, stamps: new Map() });
    this.canvas = new OffscreenCanvas(width, height);
    this.ctx = this.canvas.getContext("2d");
    if (xs.length > MANY) this.image = new ImageData(width, height);
  }

  // Each coat is { marks, which, only, swells }: point i gets marks[which[i] + 1], or marks[0].
  paint(coats) {
    const { ctx, xs, ys, canvas } = this;
    const pixels = !coats[0].swells && this.image && new Uint32Array(this.image.data.buffer).fill(0);
    if (!pixels) ctx.clearRect(0, 0, canvas.width, canvas.height);
    for (const { marks, which, only, swells } of coats) {
      const n = (only ?? xs).length, width = canvas.width;
      const stamps = n && marks.map((mark) => this.stampOf(mark));
      for (let j = 0; j < n; j++) {
        const i = only ? only[j] : j, kind = which ? which[i] + 1 : 0;
        const { image, reach, offsets, colours } = stamps[kind], x = xs[i] | 0, y = ys[i] | 0;
        if (swells) paintMark(ctx, marks[kind], xs[i], ys[i], swells[i]);
        else if (!pixels) ctx.drawImage(image, x - reach, y - reach);
        else for (let p = 0; p < offsets.length; p++) pixels[y * width + x + offsets[p]] = colours[p];
      }
    }
    if (pixels) ctx.putImageData(this.image, 0, 0);
  }

  stampOf(mark) {
    if (!this.stamps.has(mark)) this.stamps.set(mark, stamp(mark, this.canvas.width));
    return this.stamps.get(mark);
  }
}
