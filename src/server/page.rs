//! The game page's files, which the build script embeds from `src/page/`.

use axum::Router;
use axum::http::header;
use axum::routing::get;

include!(concat!(env!("OUT_DIR"), "/page.rs"));

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) fn routes() -> Router {
    let kinds = [
        (HTML, "html", "text/html; charset=utf-8"),
        (CSS, "css", "text/css; charset=utf-8"),
        (JS, "js", "text/javascript; charset=utf-8"),
        (SVG, "svg", "image/svg+xml"),
    ];
    let mut routes = Router::new();
    for (files, extension, content_type) in kinds {
        for &(stem, text) in files {
            let path = if extension == "html" && stem == "index" {
                "/".to_owned()
            } else {
                format!("/assets/{stem}.{extension}")
            };
            let headers = [
                (header::CONTENT_TYPE, content_type),
                (header::CONTENT_SECURITY_POLICY, POLICY),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::REFERRER_POLICY, "no-referrer"),
                // The names hold no version, so a cached file could outlive an upgrade.
                (header::CACHE_CONTROL, "no-cache"),
            ];
            routes = routes.route(&path, get((headers, text)));
        }
    }
    routes
}
