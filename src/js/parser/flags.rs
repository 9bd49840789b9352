//! The parameters of the grammar, such as `[In]` and `[Yield]`, as a set of flags.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GrammarFlags(pub(super) u16);

impl GrammarFlags {
    pub(super) const NONE: Self = Self(0);
    /// `in` is an operator.
    pub(super) const IN: Self = Self(1);
    pub(super) const YIELD: Self = Self(1 << 1);
    pub(super) const AWAIT: Self = Self(1 << 2);
    pub(super) const RETURN: Self = Self(1 << 3);
    pub(super) const STRICT: Self = Self(1 << 4);
    pub(super) const MODULE: Self = Self(1 << 5);
    pub(super) const BREAK: Self = Self(1 << 6);
    pub(super) const CONTINUE: Self = Self(1 << 7);
    pub(super) const SUPER_PROPERTY: Self = Self(1 << 8);
    pub(super) const SUPER_CALL: Self = Self(1 << 9);
    pub(super) const NEW_TARGET: Self = Self(1 << 10);
    pub(super) const NO_ARGUMENTS: Self = Self(1 << 11);
    pub(super) const STATIC_BLOCK: Self = Self(1 << 12);
    pub(super) const PARAMETERS: Self = Self(1 << 13);
    /// Each name that is declared is also exported.
    pub(super) const EXPORTED: Self = Self(1 << 14);

    /// The flags that every function inherits.
    pub(super) const INHERITED: Self = Self(Self::STRICT.0 | Self::MODULE.0);
    /// The flags that an arrow function inherits.
    pub(super) const INHERITED_BY_ARROW: Self = Self(
        Self::INHERITED.0
            | Self::IN.0
            | Self::SUPER_PROPERTY.0
            | Self::SUPER_CALL.0
            | Self::NEW_TARGET.0
            | Self::NO_ARGUMENTS.0,
    );

    #[inline(always)]
    pub(super) fn has_any(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline(always)]
    pub(super) fn keep_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for GrammarFlags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for GrammarFlags {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for GrammarFlags {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
