package dev.gyre.interop.sharedmemory;

import dev.gyre.Sample;
import interop.Frame;

/** A sample in hand, with the number that it had when it was taken. */
record HeldFrame(Sample<Frame.View> sample, long number) {
    HeldFrame(Sample<Frame.View> sample) {
        this(sample, sample.view().number());
    }

    void verify(Checksum checksum) {
        checksum.verify(sample.view(), number);
    }

    void verifyAndRelease(Checksum checksum) {
        verify(checksum);
        sample.close();
    }
}
