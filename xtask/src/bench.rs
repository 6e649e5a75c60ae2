//! The benchmarks. Each prints `name value` lines.

use anyhow::Result;

use crate::shell::{cargo, run};

struct Benchmark {
    /// The arguments that make `cargo bench` choose it.
    selector: &'static str,
    /// Whether it can be given levels to measure on.
    takes_levels: bool,
}

const BENCHMARKS: [Benchmark; 6] = [
    Benchmark {
        selector: "--package targeting --bench scaling",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-kit --features gltf,rapier-0-36 --bench director",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-kit --features gltf,rapier-0-36 --bench loading",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-lab --bench growth",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-lab --bench audit",
        takes_levels: true,
    },
    Benchmark {
        selector: "--package camera-lab --bench frames",
        takes_levels: true,
    },
];

const FIGURES: Benchmark = Benchmark {
    selector: "--package camera-lab --bench figures",
    takes_levels: true,
};

pub fn measure(levels: &[String]) -> Result<()> {
    BENCHMARKS
        .iter()
        .try_for_each(|benchmark| benchmark.run(levels))
}

/// Prints the table that leads the manual's page of figures.
pub fn figures(levels: &[String]) -> Result<()> {
    FIGURES.run(levels)
}

impl Benchmark {
    fn run(&self, levels: &[String]) -> Result<()> {
        let mut bench = cargo(&format!("bench --locked --quiet {} --", self.selector));
        if self.takes_levels {
            for level in levels {
                // Cargo runs each benchmark in its own crate's folder.
                bench.arg(std::path::absolute(level)?);
            }
        }
        run(&mut bench)
    }
}
