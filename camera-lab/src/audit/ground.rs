//! Where a character can stand and walk, on every storey.

use anyhow::{Result, bail, ensure};
use camera_kit::glam::{DVec3, IVec2, Vec3};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Level, Probe};
use rapier3d::prelude::PhysicsWorld;
use rayon::prelude::*;

use super::Character;
use crate::score::mesh::{Mesh, bounds};

/// A larger level is sampled more coarsely, so that time and memory stay bounded.
const MOST_COLUMNS: f32 = 1.5e6;
const MOST_STOREYS: usize = 64;
/// The least upward part of a floor's normal: a slope of 50°.
const STEEPEST: f32 = 0.64;
/// The tallest stair, as a share of the character's height.
const STAIR: f32 = 0.3;
/// Ground that can't be walked to from the largest stretch is played only if it is this share of that.
const LEAST_SHARE: f32 = 0.1;
const AROUND: [[i32; 2]; 8] = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
];

#[derive(Clone, Copy)]
pub struct Place {
    pub feet: Vec3,
    pub cell: IVec2,
    /// How many places that are played lie under it.
    pub storey: u8,
    neighbours: [u32; 8],
}

pub struct Ground {
    pub places: Vec<Place>,
    /// The indices of the places that are played.
    pub played: Vec<u32>,
    /// Metres between places.
    pub spacing: f32,
}

const NONE: u32 = u32::MAX;

impl Ground {
    /// With a `start`, only what can be walked to from there is played.
    pub fn survey(
        level: &Level,
        mesh: &Mesh,
        physics: &PhysicsWorld,
        character: &Character,
        start: Option<Vec3>,
    ) -> Result<Self> {
        let (low, high) = bounds(level);
        let spacing = (0.85 * character.radius)
            .max(((high.x - low.x) * (high.z - low.z) / MOST_COLUMNS).sqrt())
            .max((high - low).max_element() / 2e4);
        let size = IVec2::new(
            ((high.x - low.x) / spacing) as i32 + 1,
            ((high.z - low.z) / spacing) as i32 + 1,
        );
        let world = || RapierWorld::new(physics.query_pipeline());
        let columns = |by_winding: bool| -> Vec<Vec<Place>> {
            let column = |index: i32| {
                let cell = IVec2::new(index % size.x, index / size.x);
                let top = Vec3::new(
                    low.x + spacing * (cell.x as f32 + 0.5),
                    high.y + 1.0,
                    low.z + spacing * (cell.y as f32 + 0.5),
                );
                let floors = floors_under(mesh, top, top.y - low.y + 1.0, by_winding);
                let fits = floors
                    .into_iter()
                    .filter(|feet| character.fits(&Probe::new(&world(), &[]), *feet));
                fits.map(|feet| Place {
                    feet,
                    cell,
                    storey: 0,
                    neighbours: [NONE; 8],
                })
                .collect()
            };
            (0..size.x * size.y).into_par_iter().map(column).collect()
        };
        // Winding tells floors from the insides of things, unless the level was made with no care for it.
        let columns = Some(columns(true))
            .filter(|columns| columns.iter().any(|column| !column.is_empty()))
            .unwrap_or_else(|| columns(false));
        let mut ground = Self {
            places: link(columns, size, spacing, mesh, character),
            played: Vec::new(),
            spacing,
        };
        ground.choose(character, start)?;
        Ok(ground)
    }

    /// Each place that can be stepped to, and the millimetres to it.
    pub fn steps_from(&self, index: u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        let from = &self.places[index as usize];
        let next = from.neighbours.iter().copied().filter(|to| *to != NONE);
        next.map(|to| {
            (
                to,
                (1000.0 * self.places[to as usize].feet.distance(from.feet)) as u32,
            )
        })
    }

    /// Square metres that are played.
    pub fn area(&self) -> f32 {
        self.played.len() as f32 * self.spacing * self.spacing
    }

    fn choose(&mut self, character: &Character, start: Option<Vec3>) -> Result<()> {
        let (mut seen, mut stretches) = (vec![false; self.places.len()], Vec::new());
        for first in 0..self.places.len() as u32 {
            let mut stretch: Vec<_> = (!std::mem::replace(&mut seen[first as usize], true))
                .then_some(first)
                .into_iter()
                .collect();
            for i in 0.. {
                let Some(&at) = stretch.get(i) else { break };
                stretch.extend(
                    self.steps_from(at)
                        .map(|(to, _)| to)
                        .filter(|to| !std::mem::replace(&mut seen[*to as usize], true)),
                );
            }
            if stretch.len() as f32 * self.spacing * self.spacing
                > character.height * character.height
                && stretch.len() > 1
            {
                stretches.push(stretch);
            }
        }
        let Some(largest) = stretches.iter().map(Vec::len).max() else {
            bail!(
                "has no floor with room for a character {} m tall; are --scale and --up right?",
                character.height
            );
        };
        if let Some(start) = start {
            let gap = |stretch: &Vec<u32>| {
                stretch
                    .iter()
                    .map(|i| self.places[*i as usize].feet.distance(start))
                    .fold(f32::MAX, f32::min)
            };
            stretches.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
            ensure!(
                gap(&stretches[0]) < 2.0 * (character.height + self.spacing),
                "has no floor near --start; the nearest is {:.1} m away",
                gap(&stretches[0])
            );
            stretches.truncate(1);
        }
        self.played = stretches
            .into_iter()
            .filter(|stretch| {
                start.is_some() || stretch.len() as f32 >= LEAST_SHARE * largest as f32
            })
            .flatten()
            .collect();
        self.played.sort_unstable();
        // Places are in order of column, and within one from the bottom up.
        for pair in self.played.windows(2) {
            let below = self.places[pair[0] as usize];
            let place = &mut self.places[pair[1] as usize];
            place.storey = if place.cell == below.cell {
                below.storey + 1
            } else {
                0
            };
        }
        Ok(())
    }
}

impl Character {
    /// Its body is taken to start a stair's height up, so that it can stand on stairs and slopes.
    fn fits(&self, probe: &Probe, feet: Vec3) -> bool {
        let [low, high] = [STAIR * self.height + self.radius, self.height - self.radius];
        probe.is_clear(
            feet + Vec3::Y * low.min(high).max(1.2 * self.radius),
            feet + Vec3::Y * high.max(1.2 * self.radius),
            self.radius,
        ) && probe.is_clear(
            feet + Vec3::Y * 0.05 * self.height,
            feet + Vec3::Y * low,
            0.0,
        )
    }
}

/// From the bottom up.
fn floors_under(mesh: &Mesh, top: Vec3, depth: f32, by_winding: bool) -> Vec<Vec3> {
    /// Metres that a ray starts beyond what the last one met.
    const THROUGH: f64 = 0.01;
    let (mut at, mut floors, mut inside) = (top.as_dvec3(), Vec::new(), false);
    for _ in 0..4 * MOST_STOREYS {
        let Some(landing) = mesh
            .cast(at, DVec3::NEG_Y, depth.into())
            .filter(|_| floors.len() < MOST_STOREYS)
        else {
            break;
        };
        at.y -= landing.distance;
        // A floor with the top of something over it, and not the underside, is inside that thing. Only a low one
        // counts, since a roof or a balcony may well be a single sheet.
        let enclosed = by_winding && inside && landing.distance < 2.0;
        if landing.normal.y >= STEEPEST && (landing.on_front || !by_winding) && !enclosed {
            floors.insert(0, at.as_vec3());
        }
        (inside, at.y) = (landing.on_front, at.y - THROUGH);
    }
    floors
}

fn link(
    columns: Vec<Vec<Place>>,
    size: IVec2,
    spacing: f32,
    mesh: &Mesh,
    character: &Character,
) -> Vec<Place> {
    let firsts: Vec<_> = columns
        .iter()
        .scan(0, |next, column| {
            Some(std::mem::replace(next, *next + column.len() as u32))
        })
        .collect();
    let linked = |place: &Place| {
        let neighbours = AROUND.map(|way| {
            let cell = place.cell + IVec2::from(way);
            let index = (cell.cmpge(IVec2::ZERO) & cell.cmplt(size))
                .all()
                .then(|| (cell.y * size.x + cell.x) as usize);
            let waist = |feet: Vec3| (feet + Vec3::Y * 0.6 * character.height).as_dvec3();
            // Two bodies that overlap have no wall between them.
            let can_step = |other: &Place| {
                (other.feet.y - place.feet.y).abs() <= (STAIR * character.height).max(spacing)
                    && (spacing < character.radius
                        || !mesh.blocks(waist(place.feet), waist(other.feet)))
            };
            index
                .and_then(|index| {
                    Some(firsts[index] + columns[index].iter().position(can_step)? as u32)
                })
                .unwrap_or(NONE)
        });
        Place {
            neighbours,
            ..*place
        }
    };
    columns.par_iter().flatten_iter().map(linked).collect()
}
