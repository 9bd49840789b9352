//! Character classes that several modules share.

/// Returns whether a terminal would interpret `character` or show nothing for it: controls,
/// direction marks, line separators and the zero-width characters that join nothing.
#[inline]
pub(crate) fn is_terminal_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}'
        )
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
}

/// Returns whether `character` matches ECMAScript's `\s`: Unicode's set plus the BOM, minus U+0085.
#[inline(always)]
pub(crate) fn is_whitespace(character: char) -> bool {
    #[cold]
    #[inline(never)]
    fn is_non_ascii_whitespace(character: char) -> bool {
        character == '\u{FEFF}' || (character.is_whitespace() && character != '\u{85}')
    }
    const ASCII_WHITESPACE_BITS: u64 = 1 << b' ' | 0b11111 << b'\t';
    match character {
        '\0'..=' ' => ASCII_WHITESPACE_BITS >> u32::from(character) & 1 == 1,
        '!'..='\x7F' => false,
        _ => is_non_ascii_whitespace(character),
    }
}

/// Returns the ASCII character that `character` resembles, or else `character`.
pub(crate) fn normalize_char(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0)
            .filter(char::is_ascii_punctuation)
            .unwrap_or(character),
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '【' => '[',
        '】' => ']',
        '。' => '.',
        '、' => ',',
        '×' => '*',
        '\u{37E}' => ';',
        _ => character,
    }
}
