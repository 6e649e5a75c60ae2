//! The plugin, and the order of its systems.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy::app::AnimationSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::input::InputSystems;
use bevy::prelude::*;
use camera_kit::Registry;

use crate::physics::meshes::Meshes;
use crate::rig::CameraRegistry;
use crate::{
    CameraLayers, Physics, WorldScale, complaints, controls, events, fades, film, physics, players,
    requests, rig, screen, split_screen, subjects, view, zones,
};

/// Moves every entity that has [`Cameras`](crate::Cameras), just before transforms are propagated.
///
/// `P` is what cameras collide with. `CameraKitPlugin::<()>::default()` is for a game with no walls.
pub struct CameraKitPlugin<P = ()> {
    layers: CameraLayers,
    scale: WorldScale,
    registry: Option<Arc<Registry>>,
    physics: PhantomData<fn(P)>,
}

impl<P> Default for CameraKitPlugin<P> {
    fn default() -> Self {
        Self {
            layers: CameraLayers::default(),
            scale: WorldScale::default(),
            registry: None,
            physics: PhantomData,
        }
    }
}

#[cfg(feature = "avian-0-7")]
impl CameraKitPlugin<crate::Avian> {
    /// Cameras collide with avian3d's colliders.
    pub fn avian() -> Self {
        Self::default()
    }
}

#[cfg(feature = "bevy-rapier-0-36")]
impl CameraKitPlugin<crate::Rapier> {
    /// Cameras collide with the colliders of bevy_rapier3d's default context.
    pub fn rapier() -> Self {
        Self::default()
    }
}

impl CameraKitPlugin<Meshes> {
    /// Cameras collide with the meshes that are drawn, for a game with no physics engine.
    pub fn meshes() -> Self {
        Self::default()
    }
}

impl CameraKitPlugin {
    /// Cameras collide with nothing, as in a 2D game.
    pub fn without_walls() -> Self {
        Self::default()
    }
}

impl<P> CameraKitPlugin<P> {
    /// With collision layers that say what their colliders are to cameras.
    #[must_use]
    pub fn with_layers(self, layers: CameraLayers) -> Self {
        Self { layers, ..self }
    }

    /// For a game that isn't in metres, such as one in pixels.
    ///
    /// # Panics
    ///
    /// If `units` isn't positive and finite.
    #[must_use]
    pub fn with_units_per_metre(self, units: f32) -> Self {
        Self {
            scale: WorldScale::new(units),
            ..self
        }
    }

    /// With the camera types and parts that rig files and markup can name, in place of the stock ones alone.
    #[must_use]
    pub fn with_registry(self, registry: Registry) -> Self {
        Self {
            registry: Some(Arc::new(registry)),
            ..self
        }
    }
}

/// All that the plugin does in `PostUpdate`. Order physics before this, and what reads the view after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CameraKitSystems;

/// Reads [`CameraControls`](crate::CameraControls), in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CameraControlSystems;

/// The parts of [`CameraKitSystems`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Transforms become what will be drawn.
    Smooth,
    /// Walls and subjects are found, and screens get their viewports.
    Survey,
    /// Each screen gets its player.
    Pair,
    /// Each screen's rig gets its file, and then levels' markup, and then zones.
    LoadRig,
    LoadMarkup,
    LoadZones,
    Request,
    Film,
    /// What the frame came to goes to Bevy.
    Show,
}

impl<P: Physics> Plugin for CameraKitPlugin<P> {
    fn build(&self, app: &mut App) {
        let registry = self.registry.clone();
        let registry = registry.unwrap_or_else(|| Arc::new(camera_kit::stock_registry()));
        app.insert_resource(self.layers)
            .insert_resource(self.scale)
            .insert_resource(CameraRegistry(registry));
        order_systems(app);

        complaints::set_up(app);
        controls::set_up(app);
        events::set_up(app);
        fades::set_up(app);
        film::set_up::<P>(app);
        physics::set_up::<P>(app);
        players::set_up(app);
        requests::set_up(app);
        rig::set_up(app);
        screen::set_up(app);
        split_screen::set_up(app);
        subjects::set_up::<P>(app);
        view::set_up(app);
        zones::set_up(app);
        #[cfg(feature = "gizmos")]
        crate::gizmos::set_up(app);
        #[cfg(feature = "gltf")]
        crate::markup::set_up(app);
    }

    fn finish(&self, app: &mut App) {
        // Bevy's asset plugin may have been added after this one.
        rig::add_loader(app);
        #[cfg(feature = "render")]
        view::hybrid::finish(app);
    }
}

fn order_systems(app: &mut App) {
    let before_they_are_used = CameraKitSystems
        .after(AnimationSystems)
        .before(TransformSystems::Propagate)
        .before(CameraUpdateSystems);
    let steps = (
        Step::Smooth,
        Step::Survey,
        Step::Pair,
        Step::LoadRig,
        Step::LoadMarkup,
        Step::LoadZones,
        Step::Request,
        Step::Film,
        Step::Show,
    );
    app.configure_sets(PostUpdate, before_they_are_used)
        .configure_sets(PostUpdate, steps.chain().in_set(CameraKitSystems))
        .configure_sets(PreUpdate, CameraControlSystems.after(InputSystems));
}
