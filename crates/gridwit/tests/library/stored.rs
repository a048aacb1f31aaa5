//! What users stored with a release opens in every later one. These figures and texts never
//! change: a new layout gets a new name or version, and tests of its own beside these.

use gridwit::Control;
use gridwit::stones::check_certificate;
use gridwit::tiles::{Finding, Metric, Solver, Subtree, Tables};

#[test]
fn a_tables_name_keeps_its_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    for (size, metric, memory) in [
        ("3x4", Metric::Single, 10_000_000),
        ("4x4", Metric::Single, 5_000_000),
        ("4x4", Metric::Multi, 2_000_000),
    ] {
        let solver = Solver::new().metric(metric).tables(tables.clone().memory(memory));
        solver.build_tables(size.parse().unwrap()).unwrap();
    }
    let describe = |table: gridwit::tiles::TableInfo| {
        let checksum = crc32fast::hash(&std::fs::read(table.path().unwrap()).unwrap());
        format!("{} {} {checksum:08x}", table.name(), table.bytes())
    };
    let found: Vec<_> = tables.list().unwrap().into_iter().map(describe).collect();
    assert_eq!(
        found,
        [
            "automaton-3x4-10 65572 21451fbb",
            "automaton-4x4-10 65572 004d6e4d",
            "coarse-0abb-cdbb-dddd-dddd 1201246 a49f19c4",
            "patterns-4x3-0aaaaaaaabbb 6155013 20e25258",
            "patterns-4x4-0aaaaaacbbbcbbbc 3022385 5a0edd31"
        ]
    );
}

#[test]
fn a_certificate_of_version_1_is_accepted() {
    let text = "gridwit stones certificate 1\nsize 2x4\nneighbours 8\nfirst-step opponent\n\
                winning 4\nwinners\nWW#W\nW###\npartners\n25#5\n8###\nblossoms\n\
                1,2:1 2,1:8 1,1:6\nend\n";
    let grid = "..#./.###".parse().unwrap();
    assert_eq!(check_certificate(&grid, text.as_bytes(), &Control::new()).unwrap().winning(), 4);
}

#[test]
fn a_subtree_of_version_1_is_searched() {
    let text = r#"{"version":1,"board":"1 2 3 4/5 6 7 8/0 9 10 11","goal":"1 2 3 4/5 6 7 8/9 10 11 0",
        "metric":"single","prefix":"R","bound":3,"last_pass":0}"#;
    let subtree: Subtree = serde_json::from_str(text).unwrap();
    let finding = Solver::new().tables(Tables::in_memory()).search_subtree(&subtree).unwrap();
    assert_eq!(serde_json::to_value(finding).unwrap()["moves"], "RRR");
}

#[test]
fn a_finding_of_version_1_is_read_whole() {
    let subtree = r#"{"version":1,"board":"1 2 3 4/5 6 7 8/0 9 10 11","goal":"1 2 3 4/5 6 7 8/9 10 11 0",
        "metric":"single","prefix":"","bound":3,"last_pass":0}"#;
    for rest in [r#""moves":"RRR","nodes":3"#, r#""moves":null,"nodes":9,"prefers_backward":true"#]
    {
        let text = format!(r#"{{"subtree":{subtree},{rest}}}"#);
        let finding: Finding = serde_json::from_str(&text).unwrap();
        let stored: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(serde_json::to_value(finding).unwrap(), stored);
    }
}
