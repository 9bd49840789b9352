//! Interning: V8's `string_table_` of `AstRawString`s.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Index;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{ContextualKeyword, Literal};
use crate::js::TokenKind;

/// The key of a name or string in a [`StringTable`]. Equal texts have equal ids, however they were
/// spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StringId(pub(in crate::js) u32);

/// V8's three classes of string, which differ in how the table finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringClass {
    /// One ASCII character, even a digit. It is found without a hash.
    OneCharacter,
    /// 2 to 10 digits with no leading zero, up to 4,294,967,294. Its value is hashed.
    ArrayIndex(u32),
    /// Anything else. Its text is hashed.
    Other,
}

/// Each distinct name and string of a source, once. Index it with a [`StringId`].
///
/// ```
/// use callex::js::{StringClass, StringTable};
///
/// let mut table = StringTable::new();
/// let id = table.intern("42");
/// assert_eq!(table.intern(String::from("42")), id);
/// assert_eq!((table[id].as_str(), table.class(id)), (Some("42"), StringClass::ArrayIndex(42)));
/// ```
#[derive(Clone, Debug)]
pub struct StringTable<'a> {
    literals: Vec<Literal<'a>>,
    /// What each text is as a name, so that it is compared with the keywords only once.
    words: Vec<(TokenKind, ContextualKeyword)>,
    characters: [Option<StringId>; 128],
    hashed: HashTable<Entry>,
    /// Randomly seeded. V8 takes an array index as its own hash, so chosen ones can collide; here
    /// it goes through the hasher like any other key.
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u32,
    id: StringId,
}

impl<'a> StringTable<'a> {
    /// An empty table.
    pub fn new() -> Self {
        Self {
            literals: Vec::new(),
            words: Vec::new(),
            characters: [None; 128],
            hashed: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// The id of `text`, which is added if it is new.
    pub fn intern(&mut self, text: impl Into<Cow<'a, str>>) -> StringId {
        self.intern_literal(Literal::Text(text.into()))
    }

    /// The class of the string that has `id`.
    pub fn class(&self, id: StringId) -> StringClass {
        self[id].as_str().map_or(StringClass::Other, classify_text)
    }

    /// Every string with its id, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (StringId, &Literal<'a>)> {
        self.literals.iter().enumerate().map(|(index, literal)| (StringId(index as u32), literal))
    }

    /// Returns a table with room for the strings of a typical source.
    pub(in crate::js) fn for_source(source_length: usize) -> Self {
        let capacity = (source_length / 128 + 24).min(1 << 15);
        Self {
            literals: Vec::with_capacity(capacity),
            words: Vec::with_capacity(capacity),
            hashed: HashTable::with_capacity(capacity),
            ..Self::new()
        }
    }

    #[inline]
    pub(in crate::js) fn intern_literal(&mut self, literal: Literal<'a>) -> StringId {
        let hash = match literal.as_str().map(|text| (text, classify_text(text))) {
            Some((text, StringClass::OneCharacter)) => {
                let index = usize::from(text.as_bytes()[0]);
                let id = self.characters[index].unwrap_or_else(|| self.push_literal(literal));
                return *self.characters[index].insert(id);
            }
            Some((_, StringClass::ArrayIndex(index))) => self.hasher.hash_one(index),
            Some((text, StringClass::Other)) => self.hasher.hash_one(text),
            None => self.hasher.hash_one(&literal),
        } as u32;
        if let Some(entry) = self
            .hashed
            .find(widen_hash(hash), |entry| entry.hash == hash && self[entry.id] == literal)
        {
            return entry.id;
        }
        let id = self.push_literal(literal);
        self.hashed
            .insert_unique(widen_hash(hash), Entry { hash, id }, |entry| widen_hash(entry.hash));
        id
    }

    /// Returns the keyword that the string spells, or else `Name`, and what the grammar knows it
    /// as.
    #[inline]
    pub(in crate::js) fn get_word(&self, id: StringId) -> (TokenKind, ContextualKeyword) {
        self.words[id.0 as usize]
    }

    fn push_literal(&mut self, literal: Literal<'a>) -> StringId {
        let text = literal
            .as_str()
            .filter(|text| text.len() <= ContextualKeyword::MAX_LENGTH)
            .unwrap_or_default();
        self.words.push((TokenKind::from_keyword(text), ContextualKeyword::from_text(text)));
        self.literals.push(literal);
        StringId(self.literals.len() as u32 - 1)
    }
}

/// hashbrown reads both ends of a 64-bit hash, and an entry stores 32 bits.
#[inline]
fn widen_hash(hash: u32) -> u64 {
    u64::from(hash) * 0x1_0000_0001
}

#[inline]
fn classify_text(text: &str) -> StringClass {
    match text.as_bytes() {
        [_] => StringClass::OneCharacter,
        [b'1'..=b'9', ..] => text
            .parse()
            .ok()
            .filter(|&index| index < u32::MAX)
            .map_or(StringClass::Other, StringClass::ArrayIndex),
        _ => StringClass::Other,
    }
}

impl Default for StringTable<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// # Panics
/// May panic on an id from another table.
impl<'a> Index<StringId> for StringTable<'a> {
    type Output = Literal<'a>;

    #[inline]
    fn index(&self, id: StringId) -> &Literal<'a> {
        &self.literals[id.0 as usize]
    }
}

impl StringTable<'_> {
    pub(in crate::js) fn into_owned(self) -> StringTable<'static> {
        let Self { literals, words, characters, hashed, hasher } = self;
        let convert_literal = |literal| match literal {
            Literal::Text(text) => Literal::Text(text.into_owned().into()),
            Literal::Utf16(units) => Literal::Utf16(units),
        };
        let literals = literals.into_iter().map(convert_literal).collect();
        StringTable { literals, words, characters, hashed, hasher }
    }
}
