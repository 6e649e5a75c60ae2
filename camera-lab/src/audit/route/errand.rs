//! Routes that seek out what a level has besides walls: its zones, doors and lifts.

use anyhow::Result;
use camera_kit::{Rig, Trigger};

use super::pass::{Pass, floor_inside};
use super::ride::Ride;
use super::{Planner, ROUTE_FRAMES, Route, Style, controls};
use crate::audit::contender::Contender;
use crate::audit::ground::{NodeIndex, floors};
use crate::stage::MovingSolid;

/// The styles in which the floor by each door or lift is played.
const DOOR_STYLES: [Style; 2] = [Style::Roam, Style::Steer];

pub struct Errand {
    /// What the player is doing, to end a sentence.
    activity: String,
    pub kind: Kind,
}

pub enum Kind {
    Pass(Pass),
    /// To and fro by the floor that is nearest to a mover.
    Door(NodeIndex, Style),
    Ride(Ride),
}

impl Errand {
    /// Those that the playable floor allows.
    pub fn all(planner: Planner, rig: &Rig) -> Vec<Self> {
        let mut errands = Vec::new();
        for (name, zone) in rig.zones() {
            let Trigger::Volume(volume) = &zone.trigger else {
                continue;
            };
            errands.extend(
                Pass::into_volume(planner, volume)
                    .into_iter()
                    .map(|pass| Self {
                        activity: format!("running through the zone `{name}` with the stick held"),
                        kind: Kind::Pass(pass),
                    }),
            );
        }
        for (index, mover) in planner.stage.movers.iter().enumerate() {
            let Some(node) = ground_near(planner, mover) else {
                continue;
            };
            let name = mover.motion.name();
            errands.extend(DOOR_STYLES.map(|style| Self {
                activity: format!("running to and fro by `{name}`"),
                kind: Kind::Door(node, style),
            }));
            errands.extend(Ride::on(planner, index).map(|ride| Self {
                activity: format!("riding on `{name}`"),
                kind: Kind::Ride(ride),
            }));
        }
        errands
    }

    /// `index` seeds it. A pass depends on the cameras, so each contender has its own.
    pub fn route(&self, planner: Planner, index: usize, contender: &Contender) -> Result<Route> {
        let mut random = planner.random(index);
        let rows = match &self.kind {
            Kind::Pass(pass) => pass.play(planner, contender, &mut random)?,
            Kind::Door(node, style) => planner.haunt(*node, *style, ROUTE_FRAMES, &mut random).rows,
            Kind::Ride(ride) => {
                let mut rows = ride.rows(planner);
                controls::add_input(&mut rows, Style::Steer, &mut random);
                rows
            }
        };
        Ok(Route {
            rows,
            nodes: Vec::new(),
            activity: self.activity.clone(),
        })
    }
}

/// A warning for each zone that has none of the playable floor in it.
pub fn unreached_zones(planner: Planner, rig: &Rig) -> Vec<String> {
    let mut warnings = Vec::new();
    for (name, zone) in rig.zones() {
        if let Trigger::Volume(volume) = &zone.trigger
            && floor_inside(planner, volume).is_empty()
        {
            warnings.push(format!("the zone `{name}` has none of the floor that was played in it; a rig file's places have Y up"));
        }
    }
    warnings
}

/// The playable node that the middle of a mover comes nearest to, if it comes near any.
fn ground_near(planner: Planner, mover: &MovingSolid) -> Option<NodeIndex> {
    let [min, max] = mover.solid.bounds();
    let reach = min.distance(max) / 2.0 + planner.character.height;
    let nearest_at = |seconds: f32| {
        let middle = mover
            .motion
            .displacement(seconds)
            .to_world(min.midpoint(max));
        let node = planner.ground.nearest_node(middle, reach)?;
        Some((node, planner.ground.node(node).feet.distance(middle)))
    };
    let (node, _) = floors::sample_times(mover)
        .filter_map(nearest_at)
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(node)
}
