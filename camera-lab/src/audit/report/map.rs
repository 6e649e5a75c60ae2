//! A map of each storey, with what was covered and where the trouble is.

use std::collections::HashSet;

use anyhow::Result;
use camera_kit::glam::{IVec2, IVec3, Vec3};

use super::{Audit, WORST, data_uri};
use crate::score::judge::Fault;

/// Those above this many are drawn with the last.
const MOST_STOREYS: u8 = 8;
/// Pixels along a map's longer side, at most.
const LARGEST: i32 = 900;

pub struct Storey {
    index: u8,
    /// Of its lowest and highest floor.
    pub heights: [f32; 2],
    /// How many places it has, and how many of those a route came near.
    pub places: usize,
    pub covered: usize,
    /// Each place's cell, height and whether it is covered.
    cells: Vec<(IVec2, f32, bool)>,
}

pub fn storeys(audit: &Audit) -> Vec<Storey> {
    let (ground, height) = (&audit.ground, audit.options.play.character.height);
    // A route covers the blocks that it passes through, which are about as wide as the boom is long.
    let block = |feet: Vec3| -> IVec3 {
        (feet / (Vec3::new(2.0, 1.5, 2.0) * height))
            .floor()
            .as_ivec3()
    };
    let covered: HashSet<_> = ground
        .places
        .iter()
        .zip(&audit.visited)
        .filter(|(_, visited)| **visited)
        .map(|(place, _)| block(place.feet))
        .collect();
    let storey = |index: u8| {
        let places = ground
            .played
            .iter()
            .map(|place| &ground.places[*place as usize])
            .filter(|place| place.storey.min(MOST_STOREYS - 1) == index);
        let cells: Vec<_> = places
            .map(|place| {
                (
                    place.cell,
                    place.feet.y,
                    covered.contains(&block(place.feet)),
                )
            })
            .collect();
        let heights = cells
            .iter()
            .fold([f32::MAX, f32::MIN], |[low, high], (_, y, _)| {
                [low.min(*y), high.max(*y)]
            });
        Storey {
            index,
            heights,
            places: cells.len(),
            covered: cells.iter().filter(|cell| cell.2).count(),
            cells,
        }
    };
    (0..MOST_STOREYS)
        .map(storey)
        .filter(|storey| storey.places > 0)
        .collect()
}

/// As SVG, seen from above with -Z at the top. Every storey has the same frame, over a faint lowest one.
pub fn draw(audit: &Audit, storeys: &[Storey], storey: &Storey) -> Result<String> {
    let all = storeys.iter().flat_map(|storey| &storey.cells);
    let (low, high) = all.fold((IVec2::MAX, IVec2::MIN), |(low, high), (cell, ..)| {
        (low.min(*cell), high.max(*cell))
    });
    let shrink = (high - low).max_element() / LARGEST + 1;
    let size = (high - low) / shrink + 1;
    let mut rgba = vec![[0u8; 4]; (size.x * size.y) as usize];
    let mut paint = |cell: IVec2, colour| {
        rgba[((cell.y - low.y) / shrink * size.x + (cell.x - low.x) / shrink) as usize] = colour
    };
    storeys[0]
        .cells
        .iter()
        .for_each(|(cell, ..)| paint(*cell, [128, 128, 128, 30]));
    for (cell, y, covered) in &storey.cells {
        let lighter = 0.75
            + 0.25 * (y - storey.heights[0]) / (storey.heights[1] - storey.heights[0]).max(1.0);
        let [r, g, b] = if *covered {
            [110.0, 180.0, 245.0]
        } else {
            [205.0, 205.0, 205.0]
        }
        .map(|part| (part * lighter) as u8);
        paint(*cell, [r, g, b, 255]);
    }

    let (ground, unit) = (&audit.ground, size.max_element() as f32 / 100.0);
    let mut marks = String::new();
    for (index, spot) in audit.outcomes[0]
        .spots
        .ranked()
        .iter()
        .enumerate()
        .take(10 * WORST)
        .rev()
    {
        let places = ground
            .played
            .iter()
            .map(|place| &ground.places[*place as usize]);
        let nearest = places.min_by(|a, b| {
            a.feet
                .distance_squared(spot.row.feet)
                .total_cmp(&b.feet.distance_squared(spot.row.feet))
        });
        let Some(place) =
            nearest.filter(|place| place.storey.min(MOST_STOREYS - 1) == storey.index)
        else {
            continue;
        };
        let [x, y] = ((place.cell - low).as_vec2() / shrink as f32 + 0.5).to_array();
        let (class, rank) = (
            if spot.fault == Fault::Cramped {
                "mild"
            } else {
                "bad"
            },
            index + 1,
        );
        marks += &if index < WORST {
            format!(
                r##"<a href="#place-{rank}"><circle class="{class}" cx="{x}" cy="{y}" r="{}"/><text x="{x}" y="{y}" font-size="{}">{rank}</text></a>"##,
                2.4 * unit,
                3.0 * unit
            )
        } else {
            format!(
                r#"<circle class="{class}" cx="{x}" cy="{y}" r="{}"/>"#,
                0.8 * unit
            )
        };
    }
    let (image, margin) = (
        data_uri(size.as_uvec2().into(), rgba.as_flattened())?,
        3.0 * unit,
    );
    let [width, height] = size.as_vec2().to_array();
    Ok(format!(
        r#"<svg class="map" role="img" aria-label="Map" viewBox="{0} {0} {1} {2}"><image width="{width}" height="{height}" href="{image}"/>{marks}</svg>"#,
        -margin,
        width + 2.0 * margin,
        height + 2.0 * margin
    ))
}
