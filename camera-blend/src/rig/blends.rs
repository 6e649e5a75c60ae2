//! How each camera blends to each other.

use camera_core::{Blend, Error, Name, Settings};

use super::check::check_blend;
use super::{BlendRule, Rig};

impl Rig {
    /// Sets the blend from one camera to another, where `None` is any camera. With both `None` it sets the default.
    /// A level's camera can be named once it is loaded or [expected](Self::expect_camera). A rule that is set while a
    /// [piece](Self::load_piece) loads covers any other until that is unloaded.
    pub fn set_blend(
        &mut self,
        from: Option<&str>,
        to: Option<&str>,
        blend: Blend,
    ) -> Result<(), Error> {
        check_blend(&blend)?;
        let rule = BlendRule {
            from: from.map(|name| self.known_camera(name)).transpose()?,
            to: to.map(|name| self.known_camera(name)).transpose()?,
            blend,
        };
        self.blends.set(rule, self.loading);
        Ok(())
    }

    /// Removes the rig's own rule with exactly these ends, if there is one. A level's rule stays.
    pub fn remove_blend(&mut self, from: Option<&str>, to: Option<&str>) {
        self.blends.remove(from.map(Name::new), to.map(Name::new));
    }

    /// The blend of the rig's own rule with exactly these ends, whether or not a level's covers it.
    pub fn own_blend(&self, from: Option<&str>, to: Option<&str>) -> Option<Blend> {
        self.blends.own(from.map(Name::new), to.map(Name::new))
    }

    /// The blend from one camera to another: the rule that names both, or else the incoming one, or else the outgoing
    /// one, or else the default.
    pub fn blend(&self, from: impl Into<Name>, to: impl Into<Name>) -> Blend {
        let from = Some(from.into());
        let to = Some(to.into());
        let rule = |from, to| self.blends.get(from, to);
        rule(from, to)
            .or_else(|| rule(None, to))
            .or_else(|| rule(from, None))
            .unwrap_or_else(|| self.default_blend())
    }

    /// The limits on how fast a blend turns and moves. A blend takes longer than its rule says if it
    /// must to keep to them, unless that rule names both cameras, or it is a request's own.
    pub fn blend_limits(&self) -> &Settings {
        &self.blend_limits
    }

    /// Those limits, to change.
    pub fn blend_limits_mut(&mut self) -> &mut Settings {
        &mut self.blend_limits
    }

    pub(crate) fn has_rule_for_pair(&self, from: Name, to: Name) -> bool {
        self.blends.get(Some(from), Some(to)).is_some()
    }

    /// The blend where no rule applies.
    pub fn default_blend(&self) -> Blend {
        self.blends.get(None, None).unwrap_or_default()
    }

    /// The table of blends, in the order set.
    pub fn blend_rules(&self) -> impl Iterator<Item = &BlendRule> {
        self.blends.iter()
    }
}
