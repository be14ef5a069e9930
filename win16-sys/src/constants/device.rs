//! Constants of the sound driver and the ports.

constants! {
    i16, "A state of `WaitSoundState`." {
        QUEUEEMPTY = 0, THRESHOLD = 1, ALLTHRESHOLD = 2,
    }
    i16, "A mode of `SetVoiceAccent`." {
        S_NORMAL = 0, S_LEGATO = 1, S_STACCATO = 2,
    }
    i16, "An error of the sound driver." {
        S_SERDVNA = -1, S_SEROFM = -2, S_SERMACT = -3, S_SERQFUL = -4, S_SERBDNT = -5, S_SERDLN = -6, S_SERDCC = -7,
        S_SERDTP = -8, S_SERDVL = -9, S_SERDMD = -10, S_SERDSH = -11, S_SERDPT = -12, S_SERDFQ = -13, S_SERDDR = -14,
        S_SERDSR = -15, S_SERDST = -16,
    }
    i16, "A source of `SetSoundNoise`." {
        S_PERIOD512 = 0, S_PERIOD1024 = 1, S_PERIOD2048 = 2, S_PERIODVOICE = 3, S_WHITE512 = 4, S_WHITE1024 = 5,
        S_WHITE2048 = 6, S_WHITEVOICE = 7,
    }
    u8, "A value of a DCB's `Parity`." {
        NOPARITY = 0, ODDPARITY = 1, EVENPARITY = 2, MARKPARITY = 3, SPACEPARITY = 4,
    }
    u8, "A value of a DCB's `StopBits`." {
        ONESTOPBIT = 0, ONE5STOPBITS = 1, TWOSTOPBITS = 2,
    }
    u16, "A special timeout in a DCB." {
        IGNORE = 0x0000, INFINITE = 0xFFFF,
    }
    u8, "The bit that marks a parallel port's id." {
        LPTx = 0x80,
    }
    u16, "An error bit of `GetCommError`." {
        CE_RXOVER = 0x0001, CE_OVERRUN = 0x0002, CE_RXPARITY = 0x0004, CE_FRAME = 0x0008, CE_BREAK = 0x0010,
        CE_CTSTO = 0x0020, CE_DSRTO = 0x0040, CE_RLSDTO = 0x0080, CE_TXFULL = 0x0100, CE_PTO = 0x0200, CE_IOE = 0x0400,
        CE_DNS = 0x0800, CE_OOP = 0x1000, CE_MODE = 0x8000,
    }
    i16, "An error of `OpenComm` or `SetCommState`." {
        IE_BADID = -1, IE_OPEN = -2, IE_NOPEN = -3, IE_MEMORY = -4, IE_DEFAULT = -5, IE_HARDWARE = -10,
        IE_BYTESIZE = -11, IE_BAUDRATE = -12,
    }
    u16, "An event of a port." {
        EV_RXCHAR = 0x0001, EV_RXFLAG = 0x0002, EV_TXEMPTY = 0x0004, EV_CTS = 0x0008, EV_DSR = 0x0010, EV_RLSD = 0x0020,
        EV_BREAK = 0x0040, EV_ERR = 0x0080, EV_RING = 0x0100, EV_PERR = 0x0200,
    }
    i16, "A function of `EscapeCommFunction`." {
        SETXOFF = 1, SETXON = 2, SETRTS = 3, CLRRTS = 4, SETDTR = 5, CLRDTR = 6, RESETDEV = 7,
    }
}
