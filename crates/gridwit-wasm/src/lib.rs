//! The service as WebAssembly. `scripts/build-web` compiles it; in any other build it is empty.
//!
//! The one export is `call`. The module asks `package/host.js` for its arguments and hands it the
//! reply, so that no memory ever changes owner.

#![cfg(gridwit_hosted)]

mod host;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use gridwit::tiles::Tables;
use gridwit::{Control, Progress};
use gridwit_service::{Error, Field, Kind, LatestProgress, Request, Service};
use serde::Serialize;

/// Runs one operation. Its arguments are the folder of tables, or nothing for none; the operation's
/// name; the request's JSON; and then the name and the bytes of each of so many `files`.
#[unsafe(no_mangle)]
extern "C" fn call(files: usize) {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
    match answer(files) {
        Ok(record) => host::answer(&record),
        Err(error) => host::refuse(&json(&error)),
    }
}

fn answer(files: usize) -> Result<String, Error> {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    let (folder, operation) = (host::next_text(), host::next_text());
    let open = || if folder.is_empty() { Tables::in_memory() } else { Tables::in_folder(&folder) };
    let service = Service::new().tables(TABLES.get_or_init(open).clone()).control(control());

    let fields: BTreeMap<String, _> = serde_json::from_slice(&host::next_bytes())
        .map_err(|error| Error::new(Kind::Input, format!("in the request: {error}")))?;
    let fields = fields.into_iter().map(|(name, value)| (name, Field::Json(value)));
    let files = (0..files).map(|_| (host::next_text(), Field::Bytes(Box::new(host::next_bytes()))));
    gridwit_service::call(&service, &operation, &Request::from_iter(fields.chain(files)))
}

/// The work never yields to the host, so it reports and listens whenever it asks whether to go on.
fn control() -> Control {
    let latest = Arc::new(Mutex::new(LatestProgress::default()));
    let reported = Arc::clone(&latest);
    let report = |latest: &Mutex<LatestProgress>| host::progress(&json(latest));
    Control::new()
        .on_progress(move |progress| {
            latest.lock().expect("a panic ends the instance").update(progress);
            // The next note would replace this one.
            if matches!(progress, Progress::Note(_)) {
                report(&latest);
            }
        })
        .cancel_when(move || {
            host::is_pulse_due() && {
                report(&reported);
                host::is_stopped()
            }
        })
}

fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("errors and progress are plain records")
}
