//! The parameters of the grammar, such as `[In]` and `[Yield]`.

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct GrammarFlags: u16 {
        /// `in` is an operator.
        const IN = 1;
        const YIELD = 1 << 1;
        const AWAIT = 1 << 2;
        const RETURN = 1 << 3;
        const STRICT = 1 << 4;
        const MODULE = 1 << 5;
        const BREAK = 1 << 6;
        const CONTINUE = 1 << 7;
        const SUPER_PROPERTY = 1 << 8;
        const SUPER_CALL = 1 << 9;
        const NEW_TARGET = 1 << 10;
        const NO_ARGUMENTS = 1 << 11;
        const STATIC_BLOCK = 1 << 12;
        const PARAMETERS = 1 << 13;
        /// Each name that is declared is also exported.
        const EXPORTED = 1 << 14;

        /// The flags that every function inherits.
        const INHERITED = Self::STRICT.bits() | Self::MODULE.bits();
        /// The further flags that an arrow function inherits.
        const INHERITED_BY_ARROW = Self::IN.bits()
            | Self::SUPER_PROPERTY.bits()
            | Self::SUPER_CALL.bits()
            | Self::NEW_TARGET.bits()
            | Self::NO_ARGUMENTS.bits();
    }
}
