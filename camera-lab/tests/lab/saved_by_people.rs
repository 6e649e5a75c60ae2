//! Rigs and tracks as people and spreadsheets save them.

use crate::{Lab, TRACK};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

/// The forms that any text file may come in.
fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{text}").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        windows.into(),
        format!("\n\n{text}\n\n").into(),
    ]
}

#[test]
fn a_track_gives_the_same_trace_however_it_was_saved() {
    let lab = Lab::new();
    let clean = lab.trace(TRACK, "");

    let european = TRACK.replace(',', ";").replace('.', ",");
    let reversed_columns = TRACK
        .lines()
        .map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n")
        .collect();
    let quoted = european
        .lines()
        .map(|line| format!("\"{}\"\n", line.replace(';', "\",\"")))
        .collect();
    let titled = format!("Run 3, after lunch\n;;;\nsep=;\n{european}");
    let texts = [
        TRACK.replace('\n', "\r"),
        TRACK.replace(',', "\t"),
        TRACK.to_uppercase(),
        TRACK.replace('_', " "),
        reversed_columns,
        quoted,
        titled,
        european,
    ];
    for saved in texts.map(Vec::from).into_iter().chain(encodings(TRACK)) {
        let trace = lab.trace(&saved, "");
        assert_eq!(trace, clean, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn a_rig_gives_the_same_trace_however_it_was_saved() {
    const RIG: &str = "version = 1
[cameras.follow]
fov_y = 70
[[blends]]
to = 'aim'
time = 1
curve = 'linear'
";
    let lab = Lab::new();
    lab.write("rig.toml", RIG);
    let clean = lab.trace(TRACK, "--rig rig.toml");
    assert!(clean.is_ok());
    assert_ne!(clean, lab.trace(TRACK, ""));

    let upper_case = RIG.to_uppercase().into_bytes();
    for saved in encodings(RIG).into_iter().chain([upper_case]) {
        lab.write("rig.toml", &saved);
        let trace = lab.trace(TRACK, "--rig rig.toml");
        assert_eq!(trace, clean, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_line_and_cause() {
    let lab = Lab::new();
    for (name, text, message) in [
        (
            "a.csv",
            &b"Title\nt;x;y;z\n0,5;0;0;0\n1;1.234;0;0"[..],
            "line 4: `x` is `1.234`, whose mark may be for decimals or for thousands",
        ),
        (
            "a.csv",
            b"t,x,y,z\n0,\"1,234\",0,0",
            "line 2: `x` is `1,234`, whose mark",
        ),
        ("a.csv", b"t,x,y,z\n0,5,1,5,0,0", "line 2: has 6 cells"),
        (
            "a.csv",
            b"t,x,y,z,request\n0,0,0,0,caf\xe9",
            "line 2, column 12: is not UTF-8",
        ),
        (
            "a.toml",
            b"version = 1\n[look]\nresponse = 1\nResponse = 2",
            "line 4, column 1: `response` is given twice",
        ),
        ("a.toml", b"version = 2", "format version 2"),
    ] {
        lab.write(name, text);
        lab.assert_fails(&format!("check {name}"), message);
    }
}

#[test]
fn the_schema_accepts_the_default_rig_and_refuses_a_slip_or_a_value_out_of_range() {
    let lab = Lab::new();
    let schema = serde_json::from_str(&lab.call("schema").unwrap()).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let accepts = |text: &str| validator.is_valid(&toml_edit::de::from_str(text).unwrap());

    assert!(accepts(&lab.call("init").unwrap()));
    assert!(accepts(
        "version = 1\n[cameras.follow]\ntype = 'pan'\nsubject_size = 1"
    ));
    for wrong in [
        "[cameras.follow]\ndistanse = 3",
        "[cameras.follow]\ndistance = -3",
        "[cameras.mine]\nextends = 'aim'\neye_spline = []",
        "[cameras.mine]\ntype = 'folow'",
    ] {
        assert!(!accepts(&format!("version = 1\n{wrong}")), "{wrong}");
    }
}
