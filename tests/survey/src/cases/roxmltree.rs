//! Parses a document with a namespace and entities, and one that is wrong.

use roxmltree::Document;

use crate::input::hidden;

const LOG: &str = r#"<?xml version="1.0"?>
<log xmlns:s="urn:ships" day="14">
  <!-- Morning -->
  <s:ferry name="Kestrel" cars='31'>Left &amp; came back &#x41;gain</s:ferry>
  <s:trawler name="Marigold"><![CDATA[<herring>]]></s:trawler>
</log>"#;

pub fn run() {
    let document = Document::parse(hidden(LOG)).unwrap();
    for node in document.descendants().filter(|node| node.is_element()) {
        let place = document.text_pos_at(node.range().start);
        println!("{place} {:?} {:?} {:?}", node.tag_name(), node.attribute("name"), node.text());
    }
    println!("{}", Document::parse(hidden("<a>\n<b></a>")).unwrap_err());
}
