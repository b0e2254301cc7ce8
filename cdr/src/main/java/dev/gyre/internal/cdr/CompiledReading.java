package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrInput;
import dev.gyre.cdr.spi.CdrKey;
import dev.gyre.cdr.spi.StructCodec;
import org.agrona.DirectBuffer;

/**
 * A compiled view, and the payload that it shows. It takes a payload only if {@link PayloadReader} would show the same
 * values, and leaves every other to that: whatever is malformed, big-endian, short of members or in another dialect.
 */
final class CompiledReading<V> {
    final V view;

    private final StructCodec<?, V, ?> codec;
    private final CdrInput input = new CdrInput();
    private final Lease lease = new Lease();
    private final OwnHeaders headers;

    CompiledReading(StructCodec<?, V, ?> codec, OwnHeaders headers) {
        this.codec = codec;
        this.headers = headers;
        this.view = codec.newView(new CompiledReader.Parts(input, lease));
    }

    /** Validates and shows a payload, or returns false and is unbound. */
    boolean bind(DirectBuffer buffer, int offset, int length) {
        int header = Encapsulation.header(buffer, offset, length);
        if (begin(buffer, offset, length, header) && scan(header)) {
            return true;
        }
        unbind();
        return false;
    }

    /** Writes a payload's key, or returns false. Unless it {@code validates}, it may stop after the key's last member. */
    boolean writeKey(DirectBuffer buffer, int offset, int length, boolean validates, CdrKey key) {
        int header = Encapsulation.header(buffer, offset, length);
        boolean isWritten = begin(buffer, offset, length, header)
                && ((!validates && headers.isCertain(header)) || scan(header))
                && codec.writeKey(view, stream().limit, key);
        unbind();
        return isWritten;
    }

    private boolean begin(DirectBuffer buffer, int offset, int length, int header) {
        int bodyLength = Encapsulation.bodyLength(header, length);
        if (bodyLength < 0 || !headers.isOwn(header)) {
            return false;
        }
        Stream in = stream();
        lease.begin();
        in.bindBody(buffer, offset, bodyLength);
        in.xcdr2 = Encapsulation.format(header) != Encapsulation.CDR;
        in.origin = 0;
        in.isLoose = false;
        return true;
    }

    private boolean scan(int header) {
        Stream in = stream();
        int end = codec.scan(view, 0, in.limit);
        return end >= 0 && (headers.isCertain(header) || (!in.isLoose && in.endsAt(end, header)));
    }

    private Stream stream() {
        return input;
    }

    void unbind() {
        input.unbind();
        lease.end();
    }
}
