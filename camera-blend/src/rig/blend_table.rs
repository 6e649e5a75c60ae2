//! The rules for blends. A piece of the level may lay its own over them.

use std::collections::BTreeMap;

use camera_core::{Blend, Name};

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

type Ends = (Option<Name>, Option<Name>);

#[derive(Clone, Debug, Default)]
pub(super) struct BlendTable {
    /// In the order set, each with the piece that it came with.
    rules: Vec<(BlendRule, Option<Name>)>,
    /// Where the rules for each pair of ends are. The last is in force.
    positions: BTreeMap<Ends, Vec<usize>>,
}

impl BlendTable {
    /// It replaces the same piece's rule for those ends. A piece's rule covers the rig's own.
    pub(super) fn set(&mut self, rule: BlendRule, piece: Option<Name>) {
        let rivals = self.positions.entry((rule.from, rule.to)).or_default();
        if let Some(&own) = rivals.iter().find(|rival| self.rules[**rival].1 == piece) {
            self.rules[own].0 = rule;
            return;
        }
        let rank = if piece.is_some() { rivals.len() } else { 0 };
        rivals.insert(rank, self.rules.len());
        self.rules.push((rule, piece));
    }

    /// The blend of the rule that has exactly these ends.
    pub(super) fn get(&self, from: Option<Name>, to: Option<Name>) -> Option<Blend> {
        let (rule, _) = self.rules[self.in_force((from, to))?];
        Some(rule.blend)
    }

    /// Those in force that name a camera, in the order set.
    pub(super) fn iter(&self) -> impl Iterator<Item = &BlendRule> {
        let numbered = self.rules.iter().enumerate();
        numbered.filter_map(|(position, (rule, _))| {
            let ends = (rule.from, rule.to);
            (ends != (None, None) && self.in_force(ends) == Some(position)).then_some(rule)
        })
    }

    /// The blend of the rule that has exactly these ends, and came with no piece.
    pub(super) fn own(&self, from: Option<Name>, to: Option<Name>) -> Option<Blend> {
        let (rule, piece) = self.rules[*self.positions.get(&(from, to))?.first()?];
        piece.is_none().then_some(rule.blend)
    }

    /// Removes that rule.
    pub(super) fn remove(&mut self, from: Option<Name>, to: Option<Name>) {
        self.retain(|rule, piece| piece.is_some() || (rule.from, rule.to) != (from, to));
    }

    pub(super) fn remove_piece(&mut self, unloaded: Name) {
        self.retain(|_, piece| piece != Some(unloaded));
    }

    fn retain(&mut self, keeps: impl Fn(&BlendRule, Option<Name>) -> bool) {
        for (rule, piece) in std::mem::take(self).rules {
            if keeps(&rule, piece) {
                self.set(rule, piece);
            }
        }
    }

    /// Takes over the rules of `old` that came with a piece of the level.
    pub(super) fn keep_pieces_of(&mut self, old: Self) {
        for (rule, piece) in old.rules {
            if piece.is_some() {
                self.set(rule, piece);
            }
        }
    }

    fn in_force(&self, ends: Ends) -> Option<usize> {
        self.positions.get(&ends)?.last().copied()
    }
}
