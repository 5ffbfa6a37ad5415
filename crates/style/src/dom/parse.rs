//! Reads HTML, and XHTML as HTML.

use std::cell::Cell;

use crms_base::{Budget, Problem, Result};
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{LocalName, TokenizerResult};

use super::sink::{Excess, Handle, MAX_ATTRIBUTE_BYTES, Sink};
use super::{Dom, Kind, MAX_NODES, plain};

/// The tokenizer gets at most this many bytes before the budget is asked.
const CHUNK: usize = 16 << 10;
/// Text can grow threefold as it is decoded and be copied once more, and must stay within 32-bit offsets.
const MAX_MARKUP_BYTES: usize = 512 << 20;

pub(crate) fn parse(markup: &str, budget: &Budget) -> Result<Dom> {
    let has_null = markup.contains('\0');
    parse_with(markup, budget, |rest| if has_null { None } else { plain::token(rest) })
}

/// `short_cut` is offered the markup wherever the tokenizer has just ended a tag, and so holds nothing back.
fn parse_with(markup: &str, budget: &Budget, short_cut: impl Fn(&str) -> Option<(Token, &str)>) -> Result<Dom> {
    if markup.len() > MAX_MARKUP_BYTES {
        return Err(Problem::limit_exceeded("bytes of markup", MAX_MARKUP_BYTES));
    }
    // `iframe_srcdoc` is how HTML says: standards mode even without a doctype.
    let options = TreeBuilderOpts { scripting_enabled: false, iframe_srcdoc: true, ..TreeBuilderOpts::default() };
    let (tree, is_after_tag, skipped_lines) =
        (TreeBuilder::new(Sink::for_markup(markup), options), Cell::new(false), Cell::new(0));
    // The tokenizer's own option would drop a U+FEFF at the start of every chunk.
    let options = TokenizerOpts { discard_bom: false, ..TokenizerOpts::default() };
    let tokenizer = Tokenizer::new(Xhtml { tree, is_after_tag, skipped_lines }, options);
    let (xhtml, queue) = (&tokenizer.sink, BufferQueue::default());
    let mut rest = markup.trim_start_matches('\u{feff}');
    while !rest.is_empty() {
        let length = rest.len();
        if let Some((token, after)) = xhtml.is_after_tag.get().then(|| short_cut(rest)).flatten() {
            xhtml.take_over(token);
            rest = after;
        } else {
            // A tag can end only at the end of such a chunk.
            let most = &rest[..rest.floor_char_boundary(CHUNK)];
            let chunk;
            (chunk, rest) = rest.split_at(memchr::memchr(b'>', most.as_bytes()).map_or(most.len(), |end| end + 1));
            xhtml.is_after_tag.set(false);
            queue.push_back(StrTendril::from_slice(chunk));
            while !matches!(tokenizer.feed(&queue), TokenizerResult::Done) {}
        }
        budget.charge(1 + (length - rest.len()) / 4)?;
        xhtml.check()?;
    }
    tokenizer.end();
    xhtml.check()?;
    Ok(tokenizer.sink.tree.sink.into_dom())
}

/// Stands between the tokenizer and the tree builder, to make `<td/>` an empty element and to ignore the doctype.
struct Xhtml {
    tree: TreeBuilder<Handle, Sink>,
    /// Whether the tokenizer's last token was a tag after which it is in the data state.
    is_after_tag: Cell<bool>,
    /// The line breaks that the tokenizer has not seen.
    skipped_lines: Cell<u32>,
}

impl Xhtml {
    #[inline]
    fn check(&self) -> Result<()> {
        match self.tree.sink.excess.get() {
            None => Ok(()),
            Some(Excess::Depth) => Err(super::too_deep()),
            Some(Excess::Nodes) => Err(Problem::limit_exceeded("elements and texts", MAX_NODES)),
            Some(Excess::AttributeBytes) => Err(Problem::limit_exceeded("bytes in attributes", MAX_ATTRIBUTE_BYTES)),
        }
    }

    /// Takes a token that did not come from the tokenizer.
    #[inline]
    fn take_over(&self, token: Token) {
        let breaks = match &token {
            Token::CharacterTokens(text) => memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32,
            _ => 0,
        };
        let line = self.tree.sink.line.get() + breaks;
        // The answer can only name an encoding, and the markup is text already.
        let _ = self.tree.process_token(token, line.into());
        self.tree.sink.line.set(line);
        self.skipped_lines.set(self.skipped_lines.get() + breaks);
    }

    fn empty_element(&self, tag: Tag, line: u64) -> TokenSinkResult<Handle> {
        let name = tag.name.clone();
        self.tree.sink.newest.set(None);
        // The answer may ask to read raw text, but an empty `<title/>` has none.
        let _ = self.tree.process_token(Token::TagToken(tag), line);
        // In SVG and MathML, HTML honours the slash itself.
        if self.tree.sink.newest.get() == Some(Kind::Html) {
            let end = Tag {
                kind: TagKind::EndTag,
                name,
                self_closing: false,
                attrs: Vec::new(),
                had_duplicate_attributes: false,
            };
            let _ = self.tree.process_token(Token::TagToken(end), line);
        }
        TokenSinkResult::Continue
    }
}

impl TokenSink for Xhtml {
    type Handle = Handle;

    #[inline]
    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Handle> {
        let is_tag = matches!(token, Token::TagToken(_));
        let answer = match token {
            _ if self.tree.sink.excess.get().is_some() => TokenSinkResult::Continue,
            Token::ParseError(_) => return TokenSinkResult::Continue,
            Token::DoctypeToken(_) => TokenSinkResult::Continue,
            Token::TagToken(tag) if tag.self_closing && tag.kind == TagKind::StartTag && !is_void(&tag.name) => {
                self.empty_element(tag, line)
            }
            token => self.tree.process_token(token, line),
        };
        self.tree.sink.line.set(line as u32 + self.skipped_lines.get());
        self.is_after_tag.set(is_tag && matches!(answer, TokenSinkResult::Continue));
        answer
    }

    fn end(&self) {
        self.tree.end();
    }

    /// The tokenizer asks this only to decide whether a CDATA section is text, as in XHTML, or a comment.
    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        true
    }
}

/// The elements that never have content, and whose end tag would be a mistake: `</br>` makes a second break.
fn is_void(name: &LocalName) -> bool {
    let void =
        ["br", "img", "hr", "col", "meta", "link", "input", "wbr", "area", "base", "embed", "source", "track", "param"];
    void.contains(&&**name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PARTS: &str = "<p>|</p>|<b>|</b>|<table>|<tr>|<td>|</td>|</table>|<pre>|<svg>|</svg>|<select>|<br>|</br>|<td/>|\
        <style>|</style>|<title>|</title>|<script>|</script>|<textarea>|</textarea>|<!--|-->|<![CDATA[|]]>|<!doctype x>|\
        <a href=\"x\">|<i id=\"a>b\" class=\"ä\">|<i id=\"1\" id=\"2\">|<g viewbox=\"0\">|<meta charset=\"x\">|</a id=\"x\">|\
        <B>|<h1|<|</|>| id=\"|\"|=|x|ä|\u{feff}| |\n|\r|\0|&|&amp|&amp;|&#65|-";

    /// The line of an element that a text implies depends on how that text is cut up, so those of `<br>` stand for all.
    fn described(dom: Dom) -> String {
        let breaks = dom.subtree(dom.root()).filter(|&node| &*dom[node].name == "br");
        let lines = Vec::from_iter(breaks.map(|node| dom.line(node)));
        format!("{lines:?} {:?}", Dom { lines: Vec::new(), ..dom })
    }

    #[test]
    fn plain_tokens_make_the_tree_that_the_tokenizer_would() {
        let (parts, mut random) = (Vec::from_iter(PARTS.split('|')), fastrand::Rng::with_seed(12));
        for _ in 0..5000 {
            let markup: String = (0..random.usize(..24)).map(|_| parts[random.usize(..parts.len())]).collect();
            let tokenized = parse_with(&markup, &Budget::default(), |_| None).unwrap();
            assert_eq!(described(parse(&markup, &Budget::default()).unwrap()), described(tokenized), "{markup:?}");
        }
    }
}
