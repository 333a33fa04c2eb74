// The two pages that the commands write. The player fills them.

const escape = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** By this a later run knows a page for one that it may replace. */
export const GENERATOR = '<meta name="generator" content="tilewalk site">';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'";

export function sitePage(title: string, language: string, folder: string): string {
  const styles = ["base", "layout", "board", "play"].map((name) => `gen/player/${name}.css`);
  const links = [...styles, "src/publish/browser/site.css"].map(
    (path) => `<link rel="stylesheet" href="${folder}/${path}">`,
  );
  const arrow = (id: string, path: string): string =>
    `<button id="${id}" class="button" disabled>` +
    `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg></button>`;
  return `<!doctype html>
<html lang="${escape(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${GENERATOR}
<title>${escape(title)}</title>
<link rel="icon" href="${folder}/gen/player/icon.svg">
${links.join("\n")}
<script type="module" src="${folder}/src/publish/browser/site.js"></script>
</head>
<body data-view="play">
<header class="masthead">
<h1><img src="${folder}/gen/player/icon.svg" alt="" width="34" height="34"><span dir="auto">${escape(title)}</span></h1>
<p id="streak"></p>
</header>
<div class="notices"><p id="site-notice" class="notice" role="alert"></p></div>
<main id="main" class="no-puzzle" aria-busy="true">
<nav class="setup">
${arrow("previous", "m15 5-7 7 7 7")}
<p id="date" role="status"></p>
${arrow("next", "m9 5 7 7-7 7")}
<button id="archive" class="button" hidden></button>
</nav>
</main>
<p id="toast" role="status"></p>
</body>
</html>
`;
}

export const sheetsPage = (title: string, language: string): string => `<!doctype html>
<html lang="${escape(language)}">
<meta charset="utf-8">
<title>${escape(title)}</title>
<link rel="stylesheet" href="gen/player/sheet.css">
<style>body { margin: 0 }</style>
<body></body>
</html>
`;
