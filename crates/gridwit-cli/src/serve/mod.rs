//! `gridwit serve`: the web page and its JSON API.
//!
//! A request passes `guard`, and is then a file of `page` or one of the service's operations, which
//! `jobs` runs on a thread of its own. One thread serves all connections and never searches, so the
//! server answers at once however busy it is. It keeps no state between requests but the tables.

mod guard;
mod jobs;
mod page;
mod refusal;

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use clap::Args;

use self::jobs::Jobs;
use self::refusal::Refusal;
use crate::frame::{Console, Failure, Outcome, Threads};

#[derive(Args)]
#[command(after_help = "Only this computer can reach the page. Ctrl-C ends the server.

Examples:
  gridwit serve
  gridwit serve --port 0")]
pub(crate) struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8015)]
    port: u16,
    #[command(flatten)]
    threads: Threads,
}

impl Serve {
    pub(crate) fn run(self, console: &Console) -> Outcome {
        let listener = self.listen()?;
        let cannot_serve = |error| Failure::usage(format!("cannot serve: {error}"));
        let address = listener.local_addr().map_err(cannot_serve)?;
        writeln!(console.out(), "http://{address}/")?;
        console.note("open that address in a browser; Ctrl-C ends the server");
        serve(listener, routes(Jobs::new(self.threads.service()))).map_err(cannot_serve)
    }

    fn listen(&self) -> Result<TcpListener, Failure> {
        let port = self.port;
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => format!("port {port} is in use"),
                _ => format!("cannot listen on port {port}: {error}"),
            };
            Failure::usage(format!("{cause}; give another --port, or --port 0 for any free one"))
        })
    }
}

fn serve(listener: TcpListener, routes: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // Otherwise a streamed answer would wait for its headers to be acknowledged.
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await
    })
}

fn routes(jobs: Jobs) -> Router {
    let wrong_method =
        async || Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "see the Allow header's methods");
    let not_found = async || Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this path");
    let add = |routes: Router<_>, name| routes.route(&format!("/api/{name}"), jobs::route(name));
    jobs.operations()
        .fold(page::routes(), add)
        .route("/api/jobs", get(jobs::count))
        .route("/api/jobs/{job}/stop", post(jobs::stop))
        .method_not_allowed_fallback(wrong_method)
        .fallback(not_found)
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(jobs))
}
