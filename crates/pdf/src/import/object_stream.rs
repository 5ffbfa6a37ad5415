//! Object streams (7.5.7), before the reader parses their members. Most of those are tags, which nobody here needs.

use lopdf::{Object, Stream};

use super::lexer::{Lexer, Token};

/// How far into an object its type is looked for.
const MAX_HEAD: usize = 256;

/// Where the members of an unpacked stream begin, and the number and the offset of each.
pub fn members(stream: &Stream) -> Option<(usize, Vec<[usize; 2]>)> {
    let first = usize::try_from(stream.dict.get(b"First").and_then(Object::as_i64).ok()?).ok()?;
    let header = str::from_utf8(stream.content.get(..first)?).ok()?;
    let mut numbers = header.split_ascii_whitespace().map_while(|word| word.parse().ok());
    Some((first, std::iter::from_fn(|| Some([numbers.next()?, numbers.next()?])).collect()))
}

/// Makes each structure element read as null. It stays a member, since a link may lead to it.
pub fn blank_tags(stream: &mut Stream) {
    const NULL: &[u8] = b"null ";
    let (first, members) = members(stream).unwrap_or_default();
    for [_, offset] in members {
        if let Some(body) = stream.content.get_mut(first.saturating_add(offset)..)
            && is_structure_element(&body[..body.len().min(MAX_HEAD)])
        {
            body[..NULL.len()].copy_from_slice(NULL);
        }
    }
}

fn is_structure_element(head: &[u8]) -> bool {
    let (mut lexer, mut depth, mut is_type) = (Lexer::new(head), 0, false);
    while let Ok(Some(token)) = lexer.token() {
        match token {
            Token::Mark(b"<<") => depth += 1,
            Token::Mark(b">>") => depth -= 1,
            Token::Name(name) if is_type => return name == b"StructElem",
            _ => {}
        }
        if depth < 1 {
            break;
        }
        is_type = depth == 1 && token == Token::Name(b"Type");
    }
    false
}

#[cfg(test)]
mod tests {
    use lopdf::{ObjectStream, dictionary};

    use super::*;

    #[test]
    fn only_structure_elements_are_blanked() {
        let cases = [
            ("<</Type /StructElem/S/P>>", true),
            ("7", false),
            ("<</P 1 0 R/A<</Type/Other>>/K[0]/Type/StructElem>>", true),
            ("<</S/P>>", false),
            ("<</Type/StructElem>>", true),
            ("<</K<</Type/StructElem>>/T(/Type/StructElem)/Type/Page>>", false),
            ("[<</Type/StructElem>>]", false),
        ];
        let (mut header, mut bodies) = (String::new(), String::new());
        for (number, (body, _)) in cases.iter().enumerate() {
            header += &format!("{number} {} ", bodies.len());
            bodies += &format!("{body}\n");
        }
        let entries = dictionary! { "N" => cases.len() as i64, "First" => header.len() as i64 };
        let mut stream = Stream::new(entries, (header + &bodies).into_bytes());
        blank_tags(&mut stream);
        let objects = ObjectStream::new(&stream).unwrap().objects;
        assert_eq!(Vec::from_iter(objects.values().map(Object::is_null)), cases.map(|(_, is_tag)| is_tag));
    }
}
