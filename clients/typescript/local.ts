// Searches for a high-scoring board in a page, with no server, until Stop is pressed.

import { Code, ConnectError, createLocalClient } from "tilewalk/local";

// esbuild does not copy a package's other files, so the build script does.
const { solver } = await createLocalClient({ assetsUrl: new URL("engine/", location.href) });
const [output, button] = [document.createElement("output"), document.createElement("button")];
const stop = new AbortController();
button.textContent = "Stop";
button.onclick = () => stop.abort();
document.body.append(output, button);

let letters = "";
try {
  const request = { maximizeScore: true, maxTries: 1_000_000_000 };
  for await (const { tiles, score } of solver.generateBoard(request, { signal: stop.signal })) {
    letters = tiles.join("");
    output.textContent = `${letters}: ${score} points so far`;
  }
} catch (error) {
  if (ConnectError.from(error).code !== Code.Canceled) throw error;
}
for await (const { summary } of solver.solve({ letters, limit: 1 })) {
  if (summary) output.textContent = `${letters}: ${summary.wordCount} words, ${summary.score} points`;
}
