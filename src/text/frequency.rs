//! [`FrequencyModel`]: the statistics from which both languages choose among repairs.

/// The weight of a less specific estimate, in observations.
const SMOOTHING: f32 = 3.0;

/// The count of each context and of each outcome in it, by hash. A collision only blurs an
/// estimate.
pub(crate) struct FrequencyModel(Vec<u16>);

impl FrequencyModel {
    pub(crate) fn new(token_count: usize) -> Self {
        Self(vec![0; (token_count * 32).next_power_of_two().min(1 << 18)])
    }

    #[inline]
    pub(crate) fn count_outcome<const N: usize>(&mut self, contexts: [u32; N], outcome: u32) {
        let mask = self.0.len() - 1;
        for context in contexts {
            for key in [context, mix_hash(context, outcome)] {
                self.0[key as usize & mask] = self.0[key as usize & mask].saturating_add(1);
            }
        }
    }

    /// Returns the probability of `outcome`. Each of `contexts` refines the estimate of the one
    /// before it, and the first refines `prior`.
    #[inline]
    pub(crate) fn estimate_probability<const N: usize>(
        &self,
        contexts: [u32; N],
        outcome: u32,
        prior: f32,
    ) -> f32 {
        contexts.into_iter().fold(prior, |estimate, context| {
            let count = self.get_count(mix_hash(context, outcome));
            (count + SMOOTHING * estimate) / (self.get_count(context).max(count) + SMOOTHING)
        })
    }

    #[inline]
    pub(crate) fn get_count(&self, context: u32) -> f32 {
        self.0[context as usize & (self.0.len() - 1)].into()
    }
}

#[inline]
pub(crate) fn mix_hash(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B1).rotate_left(15)
}

/// Hashes the first 64 bytes of `text`.
pub(crate) fn hash_text(text: &str) -> u32 {
    text.bytes().take(64).fold(0, |hash, byte| mix_hash(hash, byte.into()))
}
