use arrayvec::ArrayVec;
use camera_core::glam::Vec3;

/// Where someone's head has just been. It had room there, so an eye is likely to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail(ArrayVec<Vec3, 16>);

impl Trail {
    /// Adds a point once the head is a third of the subject's `height` from the last.
    pub(crate) fn extend(&mut self, head: Vec3, height: f32) {
        if self
            .0
            .last()
            .is_none_or(|last| last.distance(head) > height / 3.0)
        {
            if self.0.is_full() {
                self.0.remove(0);
            }
            self.0.push(head);
        }
    }

    /// Oldest first.
    pub(crate) fn points(&self) -> &[Vec3] {
        &self.0
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.0.iter_mut().for_each(|point| *point += offset);
    }
}
