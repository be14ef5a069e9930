//! A server for trying the site. It listens only on this computer, and serves only the files that it was given.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response};

use crate::Files;

/// The site lies below the root, as it does on GitHub Pages.
const FOLDER: &str = "/twoeat/";

/// A port that is open.
pub struct Server(tiny_http::Server);

impl Server {
    /// Listens on `port` of 127.0.0.1, or for 0 on any that is free.
    pub fn open(port: u16) -> Result<Self> {
        let opened = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        opened.map(Self).map_err(|error| anyhow!("cannot listen on port {port}: {error}"))
    }

    /// The address of the page.
    pub fn address(&self) -> String {
        format!("http://{}{FOLDER}", self.0.server_addr())
    }

    /// Answers requests until [`stop`](Self::stop).
    pub fn serve(&self, files: &Files) {
        let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("they are ASCII");
        for request in self.0.incoming_requests() {
            let path = request.url().split('?').next().unwrap_or_default();
            let name = path.strip_prefix(FOLDER).map(|name| if name.is_empty() { "index.html" } else { name });
            let response = match name.map(|name| files.get_key_value(name)) {
                Some(Some((name, bytes))) => {
                    Response::from_data(bytes.as_slice()).with_header(header("Content-Type", media_type(name)))
                }
                Some(None) => Response::from_data([]).with_status_code(404),
                None => Response::from_data([]).with_status_code(302).with_header(header("Location", FOLDER)),
            };
            // The browser may have gone to another page meanwhile.
            _ = request.respond(response);
        }
    }

    /// Makes [`serve`](Self::serve) return.
    pub fn stop(&self) {
        self.0.unblock();
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("ttf") => "font/ttf",
        Some("txt" | "TXT") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}
