//! The reader of tables: every fault can be shown, other columns are JSON, and the CSV written for
//! a table is as wide in every row and holds no formula.

#![no_main]

use std::io::BufReader;

use gridwit::tiles::Letters;
use gridwit_service::dataset::{Columns, CsvColumns, Sheet};
use gridwit_service::tiles::{Options, Reading};
use libfuzzer_sys::fuzz_target;

// The first byte chooses the options.
fuzz_target!(|input: &[u8]| {
    let Some((&options, text)) = input.split_first() else { return };
    let spec =
        |specs: &[&str], choice: u8| specs.get(usize::from(choice)).map(|it| it.parse().unwrap());
    let columns = Columns {
        board: spec(&["board", "2", "2-5", "1-"], options & 7),
        goal: spec(&["goal"], options >> 3 & 1),
        moves: spec(&["3"], options >> 4 & 1),
        header: options & 32 != 0,
        pairs: options & 64 != 0,
    };
    let input = BufReader::with_capacity(if options & 128 == 0 { 1 << 16 } else { 3 }, text);
    let (mut sheet, mut out) = (Sheet::new(CsvColumns { board: &[], answer: &[] }), Vec::new());
    let mut rows = 0;
    for reading in Options::default().read(input, &columns).unwrap() {
        let (record, fault) = match reading {
            Reading::Instance(instance) => {
                let fault = instance.moves(Letters::Tile).and_then(Result::err);
                (instance.record, fault)
            }
            Reading::Fault { record, error, .. } => (record, Some(error)),
            Reading::Note(_) => continue,
        };
        fault.iter().for_each(gridwit_fuzz::check);
        let extra = serde_json::to_string(&record.as_ref().and_then(|it| it.extra())).unwrap();
        assert!(
            !extra.contains('\n') && serde_json::from_str::<serde::de::IgnoredAny>(&extra).is_ok()
        );
        let answer = serde_json::json!({"error": fault.map(|fault| fault.to_string())});
        sheet.write(&mut out, record.as_ref(), &answer).unwrap();
        rows += 1;
    }
    sheet.finish(&mut out).unwrap();
    let mut written = csv::Reader::from_reader(&out[..]);
    let written: Vec<_> = written.records().map(Result::unwrap).collect();
    assert!(rows > 0 && written.len() == rows);
    assert!(written.iter().flatten().all(|cell| !cell.starts_with(['=', '@'])));
});
