//! Compares `.RES` files.

/// Takes text with its zero.
fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    bytes.split_off(..=bytes.iter().position(|&byte| byte == 0)?)
}

/// Takes a number after its marker, or text.
fn take_id<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    if *bytes.first()? == 0xFF { bytes.split_off(..3) } else { take_text(bytes) }
}

/// Microsoft's RC gives a LISTBOX whatever text is left in memory. This empties that text in a dialog.
fn without_list_box_text(mut dialog: &[u8]) -> Option<Vec<u8>> {
    let mut clean =
        [dialog.split_off(..13)?, take_id(&mut dialog)?, take_id(&mut dialog)?, take_text(&mut dialog)?].concat();
    while !dialog.is_empty() {
        let fixed = dialog.split_off(..14)?;
        let class = if *dialog.first()? >= 0x80 { dialog.split_off(..1)? } else { take_text(&mut dialog)? };
        let text = take_id(&mut dialog)?;
        clean.extend([fixed, class, if class == [0x83] { &[0] } else { text }, dialog.split_off(..1)?].concat());
    }
    Some(clean)
}

fn with_clean_dialogs(mut res: &[u8]) -> Option<Vec<u8>> {
    let mut clean = Vec::new();
    while !res.is_empty() {
        let (kind, name, flags) = (take_id(&mut res)?, take_id(&mut res)?, res.split_off(..2)?);
        let length = u32::from_le_bytes(res.split_off(..4)?.try_into().ok()?);
        let data = res.split_off(..length as usize)?;
        let data = if kind == [0xFF, 5, 0] { without_list_box_text(data)? } else { data.to_vec() };
        clean.extend([kind, name, flags, &(data.len() as u32).to_le_bytes(), &data].concat());
    }
    Some(clean)
}

/// Shows where two files first differ, other than in the text of a list box.
pub fn difference(ours: &[u8], theirs: &[u8]) -> Option<String> {
    let [ours, theirs] = [ours, theirs].map(|res| with_clean_dialogs(res).unwrap_or_else(|| res.to_vec()));
    let at = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    let around = |bytes: &[u8]| bytes[at.saturating_sub(24)..bytes.len().min(at + 48)].escape_ascii().to_string();
    Some(format!("byte {at}:\n  ours   {}\n  theirs {}", around(&ours), around(&theirs)))
}
