//! Constants of GDI.

constants! {
    i16, "A mix of pen and destination, for `SetROP2`." {
        R2_BLACK = 1, R2_NOTMERGEPEN = 2, R2_MASKNOTPEN = 3, R2_NOTCOPYPEN = 4, R2_MASKPENNOT = 5, R2_NOT = 6,
        R2_XORPEN = 7, R2_NOTMASKPEN = 8, R2_MASKPEN = 9, R2_NOTXORPEN = 10, R2_NOP = 11, R2_MERGENOTPEN = 12,
        R2_COPYPEN = 13, R2_MERGEPENNOT = 14, R2_MERGEPEN = 15, R2_WHITE = 16,
    }
    u32, "A raster operation. Its third byte is its truth table." {
        SRCCOPY = 0x00CC_0020, SRCPAINT = 0x00EE_0086, SRCAND = 0x0088_00C6, SRCINVERT = 0x0066_0046,
        SRCERASE = 0x0044_0328, NOTSRCCOPY = 0x0033_0008, NOTSRCERASE = 0x0011_00A6, MERGECOPY = 0x00C0_00CA,
        MERGEPAINT = 0x00BB_0226, PATCOPY = 0x00F0_0021, PATPAINT = 0x00FB_0A09, PATINVERT = 0x005A_0049,
        DSTINVERT = 0x0055_0009, BLACKNESS = 0x0000_0042, WHITENESS = 0x00FF_0062,
    }
    i16, "A mode of `SetStretchBltMode`." {
        BLACKONWHITE = 1, WHITEONBLACK = 2, COLORONCOLOR = 3,
    }
    i16, "A rule for filling polygons." {
        ALTERNATE = 1, WINDING = 2,
    }
    i16, "A background mode." {
        TRANSPARENT = 1, OPAQUE = 2,
    }
    i16, "A mode of `SetRelAbs`." {
        ABSOLUTE = 1, RELATIVE = 2,
    }
    i16, "A mapping mode." {
        MM_TEXT = 1, MM_LOMETRIC = 2, MM_HIMETRIC = 3, MM_LOENGLISH = 4, MM_HIENGLISH = 5, MM_TWIPS = 6,
        MM_ISOTROPIC = 7, MM_ANISOTROPIC = 8,
    }
    i16, "The kind of region that a call left." {
        ERROR = 0, NULLREGION = 1, SIMPLEREGION = 2, COMPLEXREGION = 3,
    }
    i16, "A mode of `CombineRgn`." {
        RGN_AND = 1, RGN_OR = 2, RGN_XOR = 3, RGN_DIFF = 4, RGN_COPY = 5,
    }
    i16, "A kind of object, for `EnumObjects`." {
        OBJ_PEN = 1, OBJ_BRUSH = 2,
    }
    i16, "An index of `GetStockObject`." {
        WHITE_BRUSH = 0, LTGRAY_BRUSH = 1, GRAY_BRUSH = 2, DKGRAY_BRUSH = 3, BLACK_BRUSH = 4, NULL_BRUSH = 5,
        HOLLOW_BRUSH = 5, WHITE_PEN = 6, BLACK_PEN = 7, NULL_PEN = 8, OEM_FIXED_FONT = 10, ANSI_FIXED_FONT = 11,
        ANSI_VAR_FONT = 12, SYSTEM_FONT = 13, DEVICEDEFAULT_FONT = 14,
    }
    u16, "A brush style." {
        BS_SOLID = 0, BS_NULL = 1, BS_HOLLOW = 1, BS_HATCHED = 2, BS_PATTERN = 3,
    }
    i16, "A hatch." {
        HS_HORIZONTAL = 0, HS_VERTICAL = 1, HS_FDIAGONAL = 2, HS_BDIAGONAL = 3, HS_CROSS = 4, HS_DIAGCROSS = 5,
    }
    i16, "A pen style." {
        PS_SOLID = 0, PS_DASH = 1, PS_DOT = 2, PS_DASHDOT = 3, PS_DASHDOTDOT = 4, PS_NULL = 5,
    }
    usize, "The room for a typeface's name, with its NUL." {
        LF_FACESIZE = 32,
    }
    i16, "A font weight." {
        FW_DONTCARE = 0, FW_THIN = 100, FW_EXTRALIGHT = 200, FW_LIGHT = 300, FW_NORMAL = 400, FW_MEDIUM = 500,
        FW_SEMIBOLD = 600, FW_BOLD = 700, FW_EXTRABOLD = 800, FW_HEAVY = 900, FW_ULTRALIGHT = 200, FW_REGULAR = 400,
        FW_DEMIBOLD = 600, FW_ULTRABOLD = 800, FW_BLACK = 900,
    }
    u8, "A value of the LOGFONT field that it is named after." {
        OUT_DEFAULT_PRECIS = 0, OUT_STRING_PRECIS = 1, OUT_CHARACTER_PRECIS = 2, OUT_STROKE_PRECIS = 3,
        CLIP_DEFAULT_PRECIS = 0, CLIP_CHARACTER_PRECIS = 1, CLIP_STROKE_PRECIS = 2, DEFAULT_QUALITY = 0,
        DRAFT_QUALITY = 1, PROOF_QUALITY = 2, ANSI_CHARSET = 0, OEM_CHARSET = 255,
    }
    u8, "One half of `lfPitchAndFamily`." {
        DEFAULT_PITCH = 0x00, FIXED_PITCH = 0x01, VARIABLE_PITCH = 0x02, FF_DONTCARE = 0x00, FF_ROMAN = 0x10,
        FF_SWISS = 0x20, FF_MODERN = 0x30, FF_SCRIPT = 0x40, FF_DECORATIVE = 0x50,
    }
    u16, "A flag that `EnumFonts` reports." {
        RASTER_FONTTYPE = 0x0001, DEVICE_FONTTYPE = 0x0002,
    }
    i16, "A function of `Escape`." {
        NEWFRAME = 1, ABORTDOC = 2, NEXTBAND = 3, SETCOLORTABLE = 4, GETCOLORTABLE = 5, FLUSHOUTPUT = 6, DRAFTMODE = 7,
        QUERYESCSUPPORT = 8, SETABORTPROC = 9, STARTDOC = 10, ENDDOC = 11, GETPHYSPAGESIZE = 12, GETPRINTINGOFFSET = 13,
        GETSCALINGFACTOR = 14,
    }
    i16, "An error of the print spooler." {
        SP_NOTREPORTED = 16384, SP_ERROR = -1, SP_APPABORT = -2, SP_USERABORT = -3, SP_OUTOFDISK = -4,
        SP_OUTOFMEMORY = -5,
    }
    i16, "An index of `GetDeviceCaps`." {
        DRIVERVERSION = 0, TECHNOLOGY = 2, HORZSIZE = 4, VERTSIZE = 6, HORZRES = 8, VERTRES = 10, BITSPIXEL = 12,
        PLANES = 14, NUMBRUSHES = 16, NUMPENS = 18, NUMMARKERS = 20, NUMFONTS = 22, NUMCOLORS = 24, PDEVICESIZE = 26,
        CURVECAPS = 28, LINECAPS = 30, POLYGONALCAPS = 32, TEXTCAPS = 34, CLIPCAPS = 36, RASTERCAPS = 38, ASPECTX = 40,
        ASPECTY = 42, ASPECTXY = 44, LOGPIXELSX = 88, LOGPIXELSY = 90,
    }
    i16, "A kind of device, for `TECHNOLOGY`." {
        DT_PLOTTER = 0, DT_RASDISPLAY = 1, DT_RASPRINTER = 2, DT_RASCAMERA = 3, DT_CHARSTREAM = 4, DT_METAFILE = 5,
        DT_DISPFILE = 6,
    }
    u16, "A bit of a device's curve, line, polygon, clipping, text or raster abilities." {
        CC_NONE = 0x0000, CC_CIRCLES = 0x0001, CC_PIE = 0x0002, CC_CHORD = 0x0004, CC_ELLIPSES = 0x0008,
        CC_WIDE = 0x0010, CC_STYLED = 0x0020, CC_WIDESTYLED = 0x0040, CC_INTERIORS = 0x0080, LC_NONE = 0x0000,
        LC_POLYLINE = 0x0002, LC_MARKER = 0x0004, LC_POLYMARKER = 0x0008, LC_WIDE = 0x0010, LC_STYLED = 0x0020,
        LC_WIDESTYLED = 0x0040, LC_INTERIORS = 0x0080, PC_NONE = 0x0000, PC_POLYGON = 0x0001, PC_RECTANGLE = 0x0002,
        PC_TRAPEZOID = 0x0004, PC_SCANLINE = 0x0008, PC_WIDE = 0x0010, PC_STYLED = 0x0020, PC_WIDESTYLED = 0x0040,
        PC_INTERIORS = 0x0080, CP_NONE = 0x0000, CP_RECTANGLE = 0x0001, TC_OP_CHARACTER = 0x0001, TC_OP_STROKE = 0x0002,
        TC_CP_STROKE = 0x0004, TC_CR_90 = 0x0008, TC_CR_ANY = 0x0010, TC_SF_X_YINDEP = 0x0020, TC_SA_DOUBLE = 0x0040,
        TC_SA_INTEGER = 0x0080, TC_SA_CONTIN = 0x0100, TC_EA_DOUBLE = 0x0200, TC_IA_ABLE = 0x0400, TC_UA_ABLE = 0x0800,
        TC_SO_ABLE = 0x1000, TC_RA_ABLE = 0x2000, TC_VA_ABLE = 0x4000, TC_RESERVED = 0x8000, RC_BITBLT = 0x0001,
        RC_BANDING = 0x0002, RC_SCALING = 0x0004,
    }
}
