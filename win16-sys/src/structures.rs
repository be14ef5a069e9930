//! The structures. Windows leaves no padding between fields.

use crate::*;

macro_rules! structures {
    ($($(#[$doc:meta])* $packing:literal $name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[repr(C, packed($packing))]
        #[allow(missing_docs)]
        pub struct $name {
            $(pub $field: $type,)*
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
    2 POINT { x: i16, y: i16 }
    /// A rectangle, without its right and bottom edges.
    2 RECT { left: i16, top: i16, right: i16, bottom: i16 }
    /// A window class. `hbrBackground` may also be a `COLOR_` index plus 1.
    2 WNDCLASS {
        style: u16, lpfnWndProc: FARPROC, cbClsExtra: i16, cbWndExtra: i16, hInstance: HINSTANCE, hIcon: HICON,
        hCursor: HCURSOR, hbrBackground: HBRUSH, lpszMenuName: LPSTR, lpszClassName: LPSTR,
    }
    /// A queued message. On Windows 1.x, `time` counts 55 ms ticks.
    2 MSG { hwnd: HWND, message: u16, wParam: u16, lParam: u32, time: u32, pt: POINT }
    /// The arguments of `CreateWindow`, as `WM_CREATE` sees them.
    2 CREATESTRUCT {
        lpCreateParams: LPSTR, hInstance: HINSTANCE, hMenu: HMENU, hwndParent: HWND, cy: i16, cx: i16, y: i16, x: i16,
        style: u32, lpszName: LPSTR, lpszClass: LPSTR,
    }
    /// What `BeginPaint` tells: `rcPaint` bounds the invalid area.
    2 PAINTSTRUCT { hdc: HDC, fErase: BOOL, rcPaint: RECT, fRestore: BOOL, fIncUpdate: BOOL, rgbReserved: [u8; 16] }
    /// A metafile on the clipboard, with its mapping mode and size.
    2 METAFILEPICT { mm: i16, xExt: i16, yExt: i16, hMF: HANDLE }
    /// A request for Kanji conversion.
    2 KANJISTRUCT { x: i16, y: i16, lpYomi: LPSTR, lpResult: LPSTR, YomiCount: i16, ResultCount: i16 }
    /// The description of a bitmap. `bmWidthBytes` is even.
    2 BITMAP { bmType: i16, bmWidth: i16, bmHeight: i16, bmWidthBytes: i16, bmPlanes: u8, bmBitsPixel: u8, bmBits: LPSTR }
    /// The head of an array of colours, whose bytes start at `paRGBs`.
    1 PELARRAY { paXCount: i16, paYCount: i16, paXExt: i16, paYExt: i16, paRGBs: u8 }
    /// The description of a brush.
    2 LOGBRUSH { lbStyle: u16, lbColor: COLORREF, lbHatch: i16 }
    /// The description of a pen. Only the x of its width counts.
    2 LOGPEN { lopnStyle: u16, lopnWidth: POINT, lopnColor: COLORREF }
    /// The description of a font.
    2 LOGFONT {
        lfHeight: i16, lfWidth: i16, lfEscapement: i16, lfOrientation: i16, lfWeight: i16, lfItalic: u8,
        lfUnderline: u8, lfStrikeOut: u8, lfCharSet: u8, lfOutPrecision: u8, lfClipPrecision: u8, lfQuality: u8,
        lfPitchAndFamily: u8, lfFaceName: [u8; LF_FACESIZE],
    }
    /// The measures of a font.
    1 TEXTMETRIC {
        tmHeight: i16, tmAscent: i16, tmDescent: i16, tmInternalLeading: i16, tmExternalLeading: i16,
        tmAveCharWidth: i16, tmMaxCharWidth: i16, tmWeight: i16, tmItalic: u8, tmUnderlined: u8, tmStruckOut: u8,
        tmFirstChar: u8, tmLastChar: u8, tmDefaultChar: u8, tmBreakChar: u8, tmPitchAndFamily: u8, tmCharSet: u8,
        tmOverhang: i16, tmDigitizedAspectX: i16, tmDigitizedAspectY: i16,
    }
    /// What `OpenFile` found: the full path, or a DOS error code.
    2 OFSTRUCT { cBytes: u8, fFixedDisk: u8, nErrCode: u16, reserved: [u8; 4], szPathName: [u8; 120] }
    /// The settings of a port.
    1 DCB {
        Id: u8, BaudRate: u16, ByteSize: u8, Parity: u8, StopBits: u8, RlsTimeout: u16, CtsTimeout: u16,
        DsrTimeout: u16, flags: u16, XonChar: u8, XoffChar: u8, XonLim: u16, XoffLim: u16, PeChar: u8, EofChar: u8,
        EvtChar: u8, TxDelay: u16,
    }
    /// The state of a port, and the number of bytes in its queues.
    1 COMSTAT { flags: u8, cbInQue: u16, cbOutQue: u16 }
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
