//! Notices the markup in a spawned scene, and keeps Bevy from showing it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use serde_json::{Map, Value};

use super::CameraMarkup;
use super::read::Reading;
use crate::CameraSurface;

/// What a node's extras say of it.
struct Marks {
    /// It is a camera, a zone or the like.
    is_markup: bool,
    /// `cam.solid`, if it is given.
    is_solid: Option<bool>,
}

impl Marks {
    fn of(extras: &GltfExtras) -> Option<Self> {
        let extras: Map<String, Value> = serde_json::from_str(&extras.value).ok()?;
        let is_ours = |key: &str| key == "cam" || key.starts_with("cam.");
        let as_flag = |value: &Value| value.as_bool().or(value.as_f64().map(|it| it != 0.0));
        Some(Self {
            is_markup: extras.keys().any(|key| is_ours(key) && key != "cam.solid"),
            is_solid: extras.get("cam.solid").and_then(as_flag),
        })
    }
}

#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's> {
    commands: Commands<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    /// A mesh's primitive has extras of its own, which aren't markup.
    extras: Query<'w, 's, &'static GltfExtras, Without<Mesh3d>>,
    meshes: Query<'w, 's, (), With<Mesh3d>>,
    cameras: Query<'w, 's, &'static mut Camera>,
}

impl Nodes<'_, '_> {
    /// Tidies all under a scene's root, and returns whether there is markup there.
    fn tidy_scene(&mut self, root: Entity) -> bool {
        let marked: Vec<_> = self
            .children
            .iter_descendants(root)
            .filter_map(|node| Some((node, Marks::of(self.extras.get(node).ok()?)?)))
            .collect();
        for (node, marks) in &marked {
            self.tidy_node(*node, marks);
        }
        marked.iter().any(|(_, marks)| marks.is_markup)
    }

    fn tidy_node(&mut self, node: Entity, marks: &Marks) {
        let below = self.children.get(node).into_iter().flatten().copied();
        for entity in below.chain([node]) {
            // Bevy would draw a second picture through it. Some exporters put the lens on a child.
            if marks.is_markup
                && let Ok(mut camera) = self.cameras.get_mut(entity)
            {
                camera.is_active = false;
            }
            if !self.meshes.contains(entity) {
                continue;
            }
            match (marks.is_markup, marks.is_solid) {
                // It only gives a zone its shape. With no mesh, physics makes no collider of it either.
                (true, None | Some(false)) => _ = self.commands.entity(entity).remove::<Mesh3d>(),
                (false, Some(false)) => {
                    self.commands.entity(entity).insert(CameraSurface::Ignored);
                }
                _ => {}
            }
        }
    }
}

/// Runs when a scene has been spawned, and again when its file has changed.
pub(super) fn adopt(
    ready: On<WorldInstanceReady>,
    scenes: Query<(&WorldAssetRoot, &Children, Option<&Name>)>,
    markups: Query<(Entity, &CameraMarkup)>,
    mut nodes: Nodes,
) {
    let entity = ready.entity;
    let Ok((scene, children, name)) = scenes.get(entity) else {
        return;
    };
    let Some(file) = scene.0.path() else {
        return;
    };
    // Bevy puts the file's nodes under one child. Any others are the game's own.
    let not_scenes = children.iter().filter(|child| !scenes.contains(*child));
    let scene_root = not_scenes.rev().find(|child| nodes.tidy_scene(*child));
    if scene_root.is_none() {
        nodes.commands.entity(entity).queue(forget_scene);
        return;
    }

    let copies = || {
        let others = markups.iter().filter(|(other, _)| *other != entity);
        others.filter(|(_, markup)| markup.file == *file)
    };
    let is_free = |prefix: &Option<String>| copies().all(|(_, markup)| markup.prefix != *prefix);
    let prefix = match markups.get(entity) {
        Ok((_, known)) => known.prefix.clone(),
        Err(_) => [None, name.map(Name::to_string)]
            .into_iter()
            .find(is_free)
            .unwrap_or(Some(entity.to_string())),
    };
    let file = file.clone();
    nodes
        .commands
        .entity(entity)
        .insert(CameraMarkup { file, prefix })
        .entry::<Reading>()
        .and_modify(move |mut reading| reading.scene_root = scene_root);
}

pub(super) fn disown(removed: On<Remove, WorldAssetRoot>, mut commands: Commands) {
    commands.entity(removed.entity).queue_silenced(forget_scene);
}

/// Removes the markup that came with an entity's scene, and none that the game gave it.
fn forget_scene(mut entity: EntityWorldMut) {
    let reading = entity.get::<Reading>();
    if reading.is_some_and(|reading| reading.scene_root.is_some()) {
        entity.remove::<(CameraMarkup, Reading)>();
    }
}
