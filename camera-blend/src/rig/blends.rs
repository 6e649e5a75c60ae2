//! The table that says how each camera blends to each other.

use camera_core::{Blend, Error, Name, Settings};

use super::Rig;
use super::check::check_blend;

/// A row of the table of blends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BlendRule {
    /// The outgoing camera; any if `None`.
    pub from: Option<Name>,
    /// The incoming camera; any if `None`.
    pub to: Option<Name>,
    /// How to get from the one to the other.
    pub blend: Blend,
}

impl Rig {
    /// Sets the blend from one camera to another, where `None` is any camera. With both `None` it sets the default.
    /// A level's camera can be named once it is loaded or [expected](Self::expect_camera).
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
        if let Some(index) = self.rule_index(rule.from, rule.to) {
            self.blend_rules[index] = rule;
        } else if from.is_none() && to.is_none() {
            self.default_blend = blend;
        } else {
            self.blend_rules.push(rule);
        }
        Ok(())
    }

    /// The blend from one camera to another: the rule that names both, or else the incoming one, or else the outgoing
    /// one, or else the default.
    pub fn blend(&self, from: impl Into<Name>, to: impl Into<Name>) -> Blend {
        let from = Some(from.into());
        let to = Some(to.into());
        self.rule_index(from, to)
            .or_else(|| self.rule_index(None, to))
            .or_else(|| self.rule_index(from, None))
            .map_or(self.default_blend, |index| self.blend_rules[index].blend)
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
        self.rule_index(Some(from), Some(to)).is_some()
    }

    /// The blend where no rule applies.
    pub fn default_blend(&self) -> Blend {
        self.default_blend
    }

    /// The table of blends, in the order set.
    pub fn blend_rules(&self) -> impl Iterator<Item = &BlendRule> {
        self.blend_rules.iter()
    }

    /// Where the rule is that has exactly these ends.
    fn rule_index(&self, from: Option<Name>, to: Option<Name>) -> Option<usize> {
        self.blend_rules
            .iter()
            .position(|rule| rule.from == from && rule.to == to)
    }
}
