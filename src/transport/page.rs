//! The game page's files, which the build script embeds from `src/page/`.

use axum::Router;
use axum::http::header;
use axum::routing::get;

include!(concat!(env!("OUT_DIR"), "/page.rs"));

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) fn routes() -> Router {
    PAGE.iter().fold(Router::new(), |routes, &(file, text)| {
        let content_type = match file.rsplit_once('.') {
            Some((_, "html")) => "text/html; charset=utf-8",
            Some((_, "css")) => "text/css; charset=utf-8",
            Some((_, "js")) => "text/javascript; charset=utf-8",
            Some((_, "svg")) => "image/svg+xml",
            _ => return routes,
        };
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
            // The names hold no version, so a cached file could outlive an upgrade.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let path = if file == "index.html" { "/".to_owned() } else { format!("/assets/{file}") };
        routes.route(&path, get((headers, text)))
    })
}
