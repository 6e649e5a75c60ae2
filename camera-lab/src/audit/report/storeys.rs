//! Divides the floor into storeys, for the maps.
//!
//! The heights with the most floor, a character's height apart or more, each start a band. A band that doesn't lie
//! over the one below, such as a terrace or a hillside, is part of the same storey.

use std::collections::{BTreeMap, HashSet};

use crate::audit::ground::{Ground, Node};

/// Storeys above this many are reported with the last.
const MAX_STOREYS: usize = 24;
// These heights are in units of the character's height.
/// The steps in which floor is counted by height.
const HEIGHT_STEP: f32 = 0.125;
/// The least distance between the main floors of two bands.
const MIN_SEPARATION: f32 = 1.25;
/// A band starts this far under its main floor.
const BAND_START: f32 = 0.5;
/// A band is a storey of its own if more than this fraction of it lies over the one below.
const MIN_OVERLAP: f32 = 0.1;

pub struct Storey<'a> {
    /// The height of its lowest floor, in metres.
    pub lowest: f32,
    /// The height of its highest floor, in metres.
    pub highest: f32,
    /// From the bottom up.
    pub nodes: Vec<&'a Node>,
}

/// From the bottom up.
pub fn storeys(ground: &Ground, character_height: f32) -> Vec<Storey<'_>> {
    let mut nodes: Vec<_> = ground.playable_nodes().collect();
    nodes.sort_by(|a, b| a.feet.y.total_cmp(&b.feet.y));
    let starts = band_starts(&nodes, character_height);
    let band_of = |node: &Node| starts.partition_point(|&start| start <= node.feet.y).max(1);

    let mut storeys: Vec<Storey> = Vec::new();
    let mut cells_below = HashSet::new();
    for band in nodes.chunk_by(|a, b| band_of(a) == band_of(b)) {
        let overlap = band
            .iter()
            .filter(|node| cells_below.contains(&node.cell))
            .count();
        let lies_over = overlap as f32 > MIN_OVERLAP * band.len() as f32;
        if storeys.is_empty() || (lies_over && storeys.len() < MAX_STOREYS) {
            cells_below.clear();
            storeys.push(Storey {
                lowest: band[0].feet.y,
                highest: 0.0,
                nodes: Vec::new(),
            });
        }
        cells_below.extend(band.iter().map(|node| node.cell));
        if let Some(storey) = storeys.last_mut() {
            storey.highest = band[band.len() - 1].feet.y;
            storey.nodes.extend(band);
        }
    }
    storeys
}

/// The height at which each band starts, from the bottom up.
fn band_starts(nodes: &[&Node], character_height: f32) -> Vec<f32> {
    let step = HEIGHT_STEP * character_height;
    let mut counts = BTreeMap::<i64, usize>::new();
    for node in nodes {
        *counts
            .entry((node.feet.y / step).round() as i64)
            .or_default() += 1;
    }
    let mut commonest_first: Vec<_> = counts.into_iter().collect();
    commonest_first.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

    let mut main_floors: Vec<f32> = Vec::new();
    for (steps, _) in commonest_first {
        let height = steps as f32 * step;
        if main_floors
            .iter()
            .all(|floor| (floor - height).abs() >= MIN_SEPARATION * character_height)
        {
            main_floors.push(height);
        }
    }
    main_floors.sort_by(f32::total_cmp);
    main_floors
        .into_iter()
        .map(|floor| floor - BAND_START * character_height)
        .collect()
}
