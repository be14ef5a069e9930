//! The structures. Windows leaves no padding between fields.

use crate::*;

macro_rules! structures {
    ($($(#[$doc:meta])* $packing:literal $name:ident { $($field:ident: $type:tt $meaning:literal)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[repr(C, packed($packing))]
        pub struct $name {
            $(#[doc = $meaning] pub $field: $type,)*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                // SAFETY: every field is made of integers.
                unsafe { core::mem::zeroed() }
            }
        }
    )*};
}

structures! {
    /// A position.
    2 POINT {
        x: i16 "Distance to the right."
        y: i16 "Distance down, in the default mapping mode."
    }
    /// A rectangle, without its right and bottom edges.
    2 RECT {
        left: i16 "The first column inside."
        top: i16 "The first row inside."
        right: i16 "The first column past it."
        bottom: i16 "The first row past it."
    }
    /// A window class.
    2 WNDCLASS {
        style: u16 "`CS_` bits."
        lpfnWndProc: FARPROC "The exported procedure that gets the messages."
        cbClsExtra: i16 "Spare bytes kept with the class."
        cbWndExtra: i16 "Spare bytes kept with each window."
        hInstance: HINSTANCE "The instance that owns the class."
        hIcon: HICON "Null makes the window paint its own icon."
        hCursor: HCURSOR "The pointer over the client area."
        hbrBackground: HBRUSH "A brush, or a `COLOR_` index plus 1."
        lpszMenuName: LPSTR "The menu resource, or null."
        lpszClassName: LPSTR "The name that `CreateWindow` asks for."
    }
    /// A queued message.
    2 MSG {
        hwnd: HWND "The window it is for."
        message: u16 "A `WM_` number."
        wParam: u16 "The 16-bit argument."
        lParam: u32 "The 32-bit argument."
        time: u32 "When it was posted. Windows 1.x counts 55 ms ticks."
        pt: POINT "Where on the screen the pointer was then."
    }
    /// The arguments of `CreateWindow`, as `WM_CREATE` sees them.
    2 CREATESTRUCT {
        lpCreateParams: LPSTR "The caller's last argument, untouched."
        hInstance: HINSTANCE "The instance that owns the window."
        hMenu: HMENU "Its menu, or a child's id."
        hwndParent: HWND "Its parent, or null."
        cy: i16 "Height."
        cx: i16 "Width."
        y: i16 "Top edge."
        x: i16 "Left edge."
        style: u32 "`WS_` bits and those of its class."
        lpszName: LPSTR "Its caption."
        lpszClass: LPSTR "The name of its class."
    }
    /// What `BeginPaint` tells.
    2 PAINTSTRUCT {
        hdc: HDC "The context to paint in."
        fErase: BOOL "The state of the background's erasing."
        rcPaint: RECT "Bounds the invalid area."
        fRestore: BOOL "Private to Windows."
        fIncUpdate: BOOL "Private to Windows."
        rgbReserved: [u8; 16] "Private to Windows."
    }
    /// A metafile on the clipboard, with its mapping mode and size.
    2 METAFILEPICT {
        mm: i16 "The `MM_` mode to play it in."
        xExt: i16 "Width in that mode."
        yExt: i16 "Height in that mode."
        hMF: HANDLE "The metafile."
    }
    /// A request for Kanji conversion.
    2 KANJISTRUCT {
        x: i16 "Left edge of the conversion area."
        y: i16 "Top edge of the conversion area."
        lpYomi: LPSTR "The phonetic reading."
        lpResult: LPSTR "The converted text."
        YomiCount: i16 "Length of the reading."
        ResultCount: i16 "Length of the converted text."
    }
    /// The description of a bitmap.
    2 BITMAP {
        bmType: i16 "0 for a bitmap in memory."
        bmWidth: i16 "Pixels in a row."
        bmHeight: i16 "Number of rows."
        bmWidthBytes: i16 "Bytes in a row; even."
        bmPlanes: u8 "Number of colour planes."
        bmBitsPixel: u8 "Bits for a pixel in each plane."
        bmBits: LPSTR "The rows, top first."
    }
    /// The head of an array of colours.
    1 PELARRAY {
        paXCount: i16 "Number of columns."
        paYCount: i16 "Number of rows."
        paXExt: i16 "Width of the whole array."
        paYExt: i16 "Height of the whole array."
        paRGBs: u8 "The first byte of the colours."
    }
    /// The description of a brush.
    2 LOGBRUSH {
        lbStyle: u16 "A `BS_` brush style."
        lbColor: COLORREF "The colour of a solid or hatched brush."
        lbHatch: i16 "An `HS_` hatch, or a pattern's bitmap handle."
    }
    /// The description of a pen.
    2 LOGPEN {
        lopnStyle: u16 "Solid, dashed, dotted or invisible, by number."
        lopnWidth: POINT "Only its x counts."
        lopnColor: COLORREF "The colour of the line."
    }
    /// The description of a font.
    2 LOGFONT {
        lfHeight: i16 "Cell height; 0 lets Windows choose."
        lfWidth: i16 "Mean width; 0 lets Windows choose."
        lfEscapement: i16 "Slope of the line of text, in tenths of a degree."
        lfOrientation: i16 "Turn of each character, in tenths of a degree."
        lfWeight: i16 "400 is normal and 700 bold."
        lfItalic: u8 "Not 0 for italics."
        lfUnderline: u8 "Not 0 for a line below."
        lfStrikeOut: u8 "Not 0 for a line through."
        lfCharSet: u8 "A `_CHARSET` number."
        lfOutPrecision: u8 "An `OUT_` number: how close the match must be."
        lfClipPrecision: u8 "A `CLIP_` number: how to cut characters at an edge."
        lfQuality: u8 "A `_QUALITY` number."
        lfPitchAndFamily: u8 "A `_PITCH` number joined with an `FF_` family."
        lfFaceName: [u8; LF_FACESIZE] "The typeface, ended by NUL."
    }
    /// The measures of a font.
    1 TEXTMETRIC {
        tmHeight: i16 "Ascent plus descent."
        tmAscent: i16 "Rows above the baseline."
        tmDescent: i16 "Rows below the baseline."
        tmInternalLeading: i16 "The part of the ascent kept for accents."
        tmExternalLeading: i16 "The gap to leave between lines."
        tmAveCharWidth: i16 "Width of a typical character."
        tmMaxCharWidth: i16 "Width of the widest character."
        tmWeight: i16 "400 is normal and 700 bold."
        tmItalic: u8 "Not 0 for italics."
        tmUnderlined: u8 "Not 0 for a line below."
        tmStruckOut: u8 "Not 0 for a line through."
        tmFirstChar: u8 "The lowest code in the font."
        tmLastChar: u8 "The highest code in the font."
        tmDefaultChar: u8 "Drawn for a code that the font lacks."
        tmBreakChar: u8 "The character between words."
        tmPitchAndFamily: u8 "An `FF_` family; bit 0 is set when widths vary."
        tmCharSet: u8 "A `_CHARSET` number."
        tmOverhang: i16 "Width that made-up bold or italics add to a string."
        tmDigitizedAspectX: i16 "Horizontal aspect of the device it was drawn for."
        tmDigitizedAspectY: i16 "Vertical aspect of the device it was drawn for."
    }
    /// What `OpenFile` found: the full path, or a DOS error code.
    2 OFSTRUCT {
        cBytes: u8 "Length of this structure."
        fFixedDisk: u8 "Not 0 on a hard disk."
        nErrCode: u16 "The DOS error, after a failure."
        reserved: [u8; 4] "Private to Windows."
        szPathName: [u8; 120] "The full path, ended by NUL."
    }
    /// The settings of a port.
    1 DCB {
        Id: u8 "The port, as `OpenComm` returned it."
        BaudRate: u16 "Bits a second."
        ByteSize: u8 "Data bits in a character."
        Parity: u8 "A `PARITY` constant."
        StopBits: u8 "A `STOPBIT` constant, not a count."
        RlsTimeout: u16 "Milliseconds to wait for the carrier."
        CtsTimeout: u16 "Milliseconds to wait for CTS."
        DsrTimeout: u16 "Milliseconds to wait for DSR."
        flags: u16 "The bits named by this type's constants."
        XonChar: u8 "The byte that resumes the flow."
        XoffChar: u8 "The byte that stops the flow."
        XonLim: u16 "XON goes out when the input queue falls to this many bytes."
        XoffLim: u16 "XOFF goes out when only this many bytes of it are free."
        PeChar: u8 "Stands in for a byte with bad parity."
        EofChar: u8 "The byte that means end of file."
        EvtChar: u8 "The byte that raises an event."
        TxDelay: u16 "Pause between characters sent."
    }
    /// The state of a port, and the number of bytes in its queues.
    1 COMSTAT {
        flags: u8 "The bits named by this type's constants."
        cbInQue: u16 "Bytes waiting to be read."
        cbOutQue: u16 "Bytes waiting to be sent."
    }
}

macro_rules! flags {
    ($($owner:ident: $type:ty { $($name:ident = $bit:literal $doc:literal)* })*) => {$(
        impl $owner {
            $(#[doc = concat!("In `flags`: ", $doc)] pub const $name: $type = 1 << $bit;)*
        }
    )*};
}

flags! {
    DCB: u16 {
        fBinary = 0 "no byte means end of file."
        fRtsDisable = 1 "RTS stays low at the start."
        fParity = 2 "parity is checked."
        fOutxCtsFlow = 3 "output waits for CTS."
        fOutxDsrFlow = 4 "output waits for DSR."
        fDtrDisable = 7 "DTR stays low at the start."
        fOutX = 8 "output obeys XON and XOFF."
        fInX = 9 "input sends XON and XOFF."
        fPeChar = 10 "a byte with bad parity becomes `PeChar`."
        fNull = 11 "received NULs are dropped."
        fChEvt = 12 "receiving `EvtChar` is an event."
        fDtrflow = 13 "input is paced with DTR."
        fRtsflow = 14 "input is paced with RTS."
    }
    COMSTAT: u8 {
        fCtsHold = 0 "output is waiting for CTS."
        fDsrHold = 1 "output is waiting for DSR."
        fRlsdHold = 2 "output is waiting for the carrier."
        fXoffHold = 3 "XOFF was received."
        fXoffSent = 4 "XOFF was sent."
        fEof = 5 "`EofChar` was received."
        fTxim = 6 "a byte is waiting to go ahead of the queue."
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_those_of_windows_1() {
        macro_rules! sizes {
            ($($name:ident $size:literal)*) => { $(assert_eq!(size_of::<$name>(), $size, stringify!($name));)* };
        }
        sizes! {
            POINT 4 RECT 8 WNDCLASS 26 MSG 18 CREATESTRUCT 30 PAINTSTRUCT 32 METAFILEPICT 8 KANJISTRUCT 16 BITMAP 14
            PELARRAY 9 LOGBRUSH 8 LOGPEN 10 LOGFONT 50 TEXTMETRIC 31 OFSTRUCT 128 DCB 25 COMSTAT 5 CATCHBUF 18
        }
    }
}
