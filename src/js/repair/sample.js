import { readFile, stat } from "node:fs/promises";
const limits = { width: 80, depth: 4, names: ["a", "b", "c"] };
const defaults = {
  title: "untitled",
  sizes: [1, 2, 3],
  nested: { isOpen: true },
  format(value) {
    return "(" + value + ")";
  },
};
class Queue extends Base {
  constructor(items, options) {
    super(options);
    this.items = items.slice(0, limits.width);
  }
  take(index) {
    if (index < 0 || index >= this.items.length) {
      throw new RangeError("index out of range");
    } else if (!this.items[index]) {
      return null;
    } else {
      this.count += 1;
    }
    return this.items[index].value;
  }
}
function total(rows, weight) {
  let sum = 0;
  for (let i = 0; i < rows.length; i++) {
    sum = sum + rows[i] * (weight - 1);
    rows[i + 1] = sum > 9 ? 0 : sum;
  }
  for (const row of rows) {
    log("row", row, Math.max(row, 1));
  }
  while (sum > 0 && isReady()) {
    sum = step(sum);
  }
  return sum;
}
async function load(path, callback) {
  try {
    const text = await readFile(path, "utf8");
    callback(null, text.split(",").map((part) => part.trim()));
  } catch (error) {
    callback(error);
  }
}
load(name, function (error, parts) {
  switch (typeof parts) {
    case "object":
      show(parts, { depth: 2 });
      break;
    default:
      stop();
  }
});
button.on("click", () => {
  var queue = new Queue([first, second], defaults);
  console.log(total(queue.items, 2));
});
