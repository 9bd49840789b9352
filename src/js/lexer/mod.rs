//! The token rules, a file for each, and the dispatch on the first byte. The lexer has no grammar
//! state: it scans `/` as a division and `}` as a brace, and its caller asks for a rescan.

mod comment;
mod escape;
mod name;
mod number;
mod punctuator;
mod regex;
mod string;
mod template;

pub(super) use comment::is_line_terminator;
pub(super) use escape::{match_braced_code_point, match_hex, match_legacy_octal};
pub(super) use name::{is_name_part, is_name_start};
use nom::{IResult, Input};
pub(super) use number::compute_number_value;
#[cfg(feature = "serde")]
pub(super) use number::split_radix;
pub(super) use template::decode_template;

use super::error::{Cause, SyntaxError};
use super::strings::{IdentifierCache, StringTable};
use super::token::Spelling;
use super::{Literal, SourceType, Token, TokenKind};
use crate::input::{FastSpan, Text, measure_blanks};
use crate::text::{is_whitespace, measure_bom};

type Lexed<'a, T = FastSpan<'a>> = IResult<FastSpan<'a>, T, ()>;

pub(super) struct Lexer<'a> {
    pub(super) source: &'a str,
    pub(super) source_type: SourceType,
    pub(super) strings: StringTable<'a>,
    cache: IdentifierCache,
    /// Whether a comment was skipped that a module would not have.
    pub(super) has_html_comment: bool,
    /// What is wrong with the latest `Illegal` token.
    pub(super) error: SyntaxError,
}

/// The rule that a byte can start: V8's `one_char_tokens`.
#[derive(Clone, Copy)]
enum FirstByteClass {
    Letter,
    /// A punctuator that starts no longer one.
    SingleByte,
    Punctuator,
    Blank,
    LineBreak,
    Digit,
    Quote,
    Dot,
    /// A punctuator that can also start a comment.
    CommentOrPunctuator,
    Other,
}

static FIRST_BYTE_CLASSES: [FirstByteClass; 256] = {
    let (mut classes, mut byte) = ([FirstByteClass::Other; 256], 0);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => FirstByteClass::Letter,
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b';' | b',' | b':' | b'~' => {
                FirstByteClass::SingleByte
            }
            b'=' | b'!' | b'>' | b'+' | b'*' | b'%' | b'&' | b'|' | b'^' => {
                FirstByteClass::Punctuator
            }
            b' ' | b'\t' | 0x0B | 0x0C => FirstByteClass::Blank,
            b'\n' | b'\r' => FirstByteClass::LineBreak,
            b'0'..=b'9' => FirstByteClass::Digit,
            b'"' | b'\'' => FirstByteClass::Quote,
            b'.' | b'?' => FirstByteClass::Dot,
            b'/' | b'<' | b'-' => FirstByteClass::CommentOrPunctuator,
            _ => FirstByteClass::Other,
        };
        byte += 1;
    }
    classes
};

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a str, source_type: SourceType) -> Self {
        Self {
            source,
            source_type,
            strings: StringTable::for_source(source.len()),
            cache: IdentifierCache::for_source(source.len()),
            has_html_comment: false,
            error: SyntaxError::new(Cause::UnexpectedCharacter, 0..0),
        }
    }

    /// Returns the first token from `offset` on, after any whitespace and comments.
    #[inline(always)]
    pub(super) fn scan_token(&mut self, offset: usize) -> Token {
        let mut after_line_terminator = offset == 0;
        // Half of all tokens follow one space, which is skipped without a branch.
        let mut input = FastSpan::new(
            self.source,
            offset + usize::from(self.source.as_bytes().get(offset) == Some(&b' ')),
        );
        let token = loop {
            let Some(byte) = input.peek_byte() else {
                break Token::new(TokenKind::End, input.get_span());
            };
            input = match FIRST_BYTE_CLASSES[usize::from(byte)] {
                FirstByteClass::Letter => break self.scan_name(input),
                FirstByteClass::SingleByte => {
                    break Token::new(
                        punctuator::classify_byte(byte),
                        input.get_offset()..input.get_offset() + 1,
                    );
                }
                FirstByteClass::Punctuator => {
                    break create_token(input, punctuator::lex_punctuator(input));
                }
                FirstByteClass::Digit => break self.scan_number(input.get_offset()).copy_fields(),
                FirstByteClass::Quote => break self.scan_string(input.get_offset()).copy_fields(),
                FirstByteClass::Dot
                    if byte == b'.'
                        && input.as_str().as_bytes().get(1).is_some_and(u8::is_ascii_digit) =>
                {
                    break self.scan_number(input.get_offset()).copy_fields();
                }
                FirstByteClass::Dot => {
                    break create_token(input, punctuator::lex_dot_punctuator(input));
                }
                FirstByteClass::Blank => skip_blanks(input.take_from(1)),
                FirstByteClass::LineBreak => {
                    after_line_terminator = true;
                    skip_blanks(input.take_from(1))
                }
                FirstByteClass::CommentOrPunctuator | FirstByteClass::Other => {
                    match self.scan_token_slow_path(input.get_offset(), after_line_terminator) {
                        Ok(token) => break token.copy_fields(),
                        Err(trivia) => {
                            after_line_terminator = after_line_terminator
                                || comment::has_line_terminator(trivia.as_str());
                            input.take_from(trivia.input_len())
                        }
                    }
                }
            };
        };
        Token { after_line_terminator, ..token }
    }

    /// Scans `slash`, a `/` or `/=` token, again as a regex.
    pub(super) fn rescan_regex(&mut self, slash: Token) -> Token {
        let input = FastSpan::new(self.source, slash.span().start);
        Token {
            after_line_terminator: slash.after_line_terminator,
            ..self.finish_token(input, regex::lex_regex(input))
        }
    }

    /// Scans `brace`, a `}` token, again as the continuation of a template.
    pub(super) fn rescan_template(&mut self, brace: Token) -> Token {
        let input = FastSpan::new(self.source, brace.span().start);
        Token {
            after_line_terminator: brace.after_line_terminator,
            ..self.finish_token(input, template::lex_template(input))
        }
    }

    /// Returns the length of the comment at `offset`, which must be between two tokens.
    pub(super) fn measure_comment(source: &str, offset: usize) -> Option<usize> {
        let input = FastSpan::new(source, offset);
        let comment = comment::lex_comment(input)
            .or_else(|_| comment::lex_html_comment(input, true))
            .or_else(|_| comment::lex_hashbang(input));
        comment.ok().map(|(_, text)| text.input_len())
    }

    /// Returns a token that is not in the hot loop, or `Err` with trivia to skip.
    #[inline(never)]
    fn scan_token_slow_path(
        &mut self,
        offset: usize,
        is_line_start: bool,
    ) -> Result<Token, FastSpan<'a>> {
        let input = FastSpan::new(self.source, offset);
        let first = input.iter_elements().next().unwrap_or_default();
        Ok(match first {
            '/' => match comment::lex_comment(input) {
                Ok((_, text)) => return Err(text),
                Err(nom::Err::Failure(())) => {
                    self.reject_text(input, input.input_len(), Cause::UnterminatedComment, 2)
                }
                Err(_) => create_token(input, punctuator::lex_punctuator(input)),
            },
            '<' | '-' => match comment::lex_html_comment(input, is_line_start) {
                Ok((_, text)) if self.source_type != SourceType::Module => {
                    self.has_html_comment = true;
                    return Err(text);
                }
                _ => create_token(input, punctuator::lex_punctuator(input)),
            },
            '`' => self.finish_token(input, template::lex_template(input)),
            '#' => match comment::lex_hashbang(input) {
                Ok((_, text)) if input.get_offset() == measure_bom(self.source) => {
                    return Err(text);
                }
                _ => self.scan_private_name(input),
            },
            _ if is_whitespace(first) => return Err(input.take(first.len_utf8())),
            _ if first == '\\' || is_name_start(first) => self.scan_unusual_name(offset),
            _ => {
                let length =
                    input.position(|character| character != first).unwrap_or(input.input_len());
                self.reject_text(input, length, Cause::UnexpectedCharacter, length)
            }
        })
    }

    #[inline(always)]
    fn scan_name(&mut self, input: FastSpan<'a>) -> Token {
        match name::lex_ascii_name(input) {
            Ok((_, name)) => self.create_name_token(name),
            Err(_) => self.scan_unusual_name(input.get_offset()).copy_fields(),
        }
    }

    #[inline(always)]
    fn create_name_token(&mut self, name: FastSpan<'a>) -> Token {
        let (id, kind, word) =
            self.cache.intern_name(self.source, name.get_span(), &mut self.strings);
        Token { payload: id.0, word, ..Token::new(kind, name.get_span()) }
    }

    /// Scans a name that has a `$`, a non-ASCII character or an escape.
    #[inline(never)]
    fn scan_unusual_name(&mut self, offset: usize) -> Token {
        let input = FastSpan::new(self.source, offset);
        let name = name::lex_name(input).map_or(input.take(0), |(_, name)| name);
        if !name.as_str().contains('\\') {
            return self.create_name_token(name);
        }
        match name::decode_name(name) {
            Ok(literal) => {
                let token =
                    self.create_literal_token(TokenKind::Name, name, literal, Spelling::Escaped);
                let is_reserved =
                    token.literal().is_some_and(|id| !self.strings.get_word(id).0.is_identifier());
                Token {
                    kind: if is_reserved { TokenKind::EscapedKeyword } else { TokenKind::Name },
                    ..token
                }
            }
            Err(error) => self.create_illegal_token(input, name.input_len(), error),
        }
    }

    fn scan_private_name(&mut self, input: FastSpan<'a>) -> Token {
        let rest = input.take_from(1);
        if !rest.as_str().starts_with(|first| first == '\\' || is_name_start(first)) {
            return self.reject_text(input, 1, Cause::MissingPrivateName, 1);
        }
        let name = self.scan_unusual_name(rest.get_offset());
        let kind = if name.kind == TokenKind::Illegal { name.kind } else { TokenKind::PrivateName };
        Token { kind, span: (input.get_offset()..name.span().end).into(), ..name }
    }

    #[inline(never)]
    fn scan_number(&mut self, offset: usize) -> Token {
        let input = FastSpan::new(self.source, offset);
        let token = match number::lex_plain_integer(input) {
            Ok((_, digits)) => Token::new(TokenKind::Number, digits.get_span()),
            Err(_) => self.finish_token(input, number::lex_number(input)),
        };
        match &self.source.as_bytes()[token.span()] {
            _ if token.kind != TokenKind::Number => token,
            [b'0', b'0'..=b'9', ..] => Token { spelling: Spelling::LegacyOctal, ..token },
            text => Token {
                payload: number::parse_small_integer(text).unwrap_or(token.payload),
                ..token
            },
        }
    }

    #[inline(never)]
    fn scan_string(&mut self, offset: usize) -> Token {
        let input = FastSpan::new(self.source, offset);
        let Ok((_, (text, shape))) = string::lex_string(input) else {
            return create_token(input, Err(nom::Err::Error(())));
        };
        match string::decode_string(&self.source[text.get_span()], text.get_offset(), shape) {
            Ok((literal, spelling)) => {
                self.create_literal_token(TokenKind::String, text, literal, spelling)
            }
            Err(error) => self.create_illegal_token(input, text.input_len(), error),
        }
    }

    #[inline]
    fn create_literal_token(
        &mut self,
        kind: TokenKind,
        text: FastSpan<'a>,
        literal: Literal<'a>,
        spelling: Spelling,
    ) -> Token {
        let id = self.strings.intern_literal(literal);
        Token {
            payload: id.0,
            word: self.strings.get_word(id).1,
            spelling,
            ..Token::new(kind, text.get_span())
        }
    }

    /// Converts the result of a rule that also consumes a malformed token.
    fn finish_token(
        &mut self,
        input: FastSpan<'a>,
        result: Lexed<'a, Result<TokenKind, SyntaxError>>,
    ) -> Token {
        let convert = |(rest, kind): (_, Result<_, _>)| {
            (rest, kind.map_err(|error| self.error = error).unwrap_or(TokenKind::Illegal))
        };
        create_token(input, result.map(convert))
    }

    /// Returns an illegal token of `length` bytes, whose first `label_length` have the error.
    fn reject_text(
        &mut self,
        input: FastSpan<'a>,
        length: usize,
        cause: Cause,
        label_length: usize,
    ) -> Token {
        let error = SyntaxError::new(cause, input.take(label_length).get_span());
        self.create_illegal_token(input, length, error)
    }

    #[cold]
    fn create_illegal_token(
        &mut self,
        input: FastSpan<'a>,
        length: usize,
        error: SyntaxError,
    ) -> Token {
        self.error = error;
        Token::new(TokenKind::Illegal, input.take(length).get_span())
    }
}

/// The dispatch has seen the first byte, so the rule has matched.
#[inline(always)]
fn create_token<'a>(input: FastSpan<'a>, result: Lexed<'a, TokenKind>) -> Token {
    let (kind, end) = result.map_or((TokenKind::Illegal, input.get_span().end), |(rest, kind)| {
        (kind, rest.get_offset())
    });
    Token::new(kind, input.get_offset()..end)
}

#[inline(always)]
fn skip_blanks(input: FastSpan<'_>) -> FastSpan<'_> {
    input.take_from(measure_blanks(input.as_str()))
}
