//! Small levels to audit.

use std::ops::Range;

use serde_json::Value;

use crate::Lab;

pub type Point = [f32; 3];
pub type Quad = [Point; 4];

/// A floor that rises along +Z, from one end of `y` to the other.
pub fn ramp(x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Quad {
    [
        [x.start, y.start, z.start],
        [x.start, y.end, z.end],
        [x.end, y.end, z.end],
        [x.end, y.start, z.start],
    ]
}

pub fn floor(x: Range<f32>, y: f32, z: Range<f32>) -> Quad {
    ramp(x, y..y, z)
}

/// A wall 7 m high, between two points on the ground.
pub fn wall([x, z]: [f32; 2], [to_x, to_z]: [f32; 2]) -> Quad {
    [
        [x, 0.0, z],
        [to_x, 0.0, to_z],
        [to_x, 7.0, to_z],
        [x, 7.0, z],
    ]
}

/// An OBJ file of two floors 12 m square with walls and a partition, a ramp between them, and far
/// off, a ledge too small to matter. Each vertex goes through `transform`.
pub fn house(transform: impl Fn(Point) -> Point) -> String {
    let quads = [
        floor(0.0..12.0, 0.0, 0.0..12.0),
        floor(2.0..12.0, 3.0, 0.0..12.0),
        ramp(0.0..2.0, 0.0..3.0, 2.0..10.0),
        floor(0.0..2.0, 3.0, 10.0..12.0),
        floor(30.0..33.0, 0.0, 0.0..3.0),
        wall([0.0, 0.0], [12.0, 0.0]),
        wall([0.0, 0.0], [0.0, 12.0]),
        wall([12.0, 0.0], [12.0, 12.0]),
        wall([0.0, 12.0], [12.0, 12.0]),
        wall([7.0, 3.0], [7.0, 9.0]),
    ];
    obj(&quads.map(|quad| quad.map(&transform)))
}

pub fn obj(quads: &[Quad]) -> String {
    let mut obj = String::new();
    for quad in quads {
        for [x, y, z] in quad {
            obj += &format!("v {x} {y} {z}\n");
        }
        obj += "f -4 -3 -2 -1\n";
    }
    obj
}

pub fn lab_with_house() -> Lab {
    let lab = Lab::new();
    lab.write("house.obj", house(|point| point));
    lab
}

pub struct Audited {
    /// What was printed, as an error if the audit failed.
    pub printed: Result<String, String>,
    pub report: Value,
}

/// Two minutes, with no zones tried.
pub fn audit(lab: &Lab, options: &str) -> Audited {
    audit_with(lab, &format!("--minutes 2 --no-trials {options}"))
}

pub fn audit_with(lab: &Lab, options: &str) -> Audited {
    let printed = lab.call(&format!("audit --out out {options}"));
    let report = serde_json::from_str(&lab.read("out/report.json")).unwrap();
    Audited { printed, report }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
