//! Rig files as assets.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use camera_kit::{Registry, Rig};

use crate::Cameras;
use crate::complaints::Complaints;
use crate::plugin::Step;
use crate::zones::LoadedZones;

/// A rig file, which is TOML. One with a mistake logs its file and line, and the last good one stays.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct RigAsset(pub Rig);

/// On a camera: the rig to use, from when it has loaded and whenever it changes. Running cameras keep their state.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras)]
pub struct CameraRig(pub Handle<RigAsset>);

/// The types and parts that files can name.
#[derive(Resource, Clone)]
pub(crate) struct CameraRegistry(pub Arc<Registry>);

/// What the plugin has put in one screen's rig.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loaded {
    /// Counts up whenever the rig may have gained or lost a camera.
    pub revision: u64,
    asset: Option<AssetId<RigAsset>>,
    #[cfg(feature = "gltf")]
    pub markup: crate::markup::LoadedMarkup,
    pub zones: LoadedZones,
}

#[derive(TypePath)]
struct RigLoader(Arc<Registry>);

impl AssetLoader for RigLoader {
    type Asset = RigAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<RigAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let rig = camera_kit::rig_from_bytes(&bytes, &self.0)
            .map_err(|error| error.in_file(context.path().path()))?;
        Ok(RigAsset(rig))
    }

    /// A load that names its type takes any file. Other TOML files are left to the game's own loaders.
    fn extensions(&self) -> &[&str] {
        &["rig.toml"]
    }
}

pub(crate) fn set_up(app: &mut App) {
    let apply = apply.run_if(resource_exists::<Assets<RigAsset>>);
    app.register_type::<CameraRig>()
        .add_systems(PostUpdate, apply.in_set(Step::LoadRig));
    add_loader(app);
}

/// Does nothing in an app that has no assets, or that has the loader.
pub(crate) fn add_loader(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<RigAsset>>() {
        let CameraRegistry(registry) = world.resource::<CameraRegistry>().clone();
        app.init_asset::<RigAsset>()
            .register_asset_loader(RigLoader(registry));
    }
}

fn apply(
    assets: Res<Assets<RigAsset>>,
    mut changes: MessageReader<AssetEvent<RigAsset>>,
    mut screens: Query<(Entity, &mut Cameras, &CameraRig)>,
    mut complaints: ResMut<Complaints>,
) {
    for change in changes.read() {
        for (_, mut cameras, CameraRig(handle)) in &mut screens {
            if change.is_modified(handle) {
                cameras.loaded.asset = None;
            }
        }
    }
    for (screen, mut cameras, CameraRig(handle)) in &mut screens {
        if cameras.loaded.asset != Some(handle.id()) {
            let Some(RigAsset(new)) = assets.get(handle) else {
                let text = format!(
                    "camera {screen}: its `CameraRig` hasn't loaded, so it has none of that file's cameras"
                );
                complaints.add_about(screen, text);
                continue;
            };
            cameras.manager.edit_rig(|rig| rig.reload(new));
            cameras.loaded.asset = Some(handle.id());
            cameras.loaded.revision += 1;
        }
    }
}
