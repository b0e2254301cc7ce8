package dev.gyre.internal.filter;

import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.Scalar;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A number, boolean or enum, held as the nearest double and what rounding to it lost. Rounding never reverses an order,
 * so comparing the first and then the second is exact for any mix of signed, unsigned and real.
 */
final class NumberOperand {
    private final @Nullable Path path;
    private double nearest;
    private double lost;

    private NumberOperand(@Nullable Path path, double nearest, double lost) {
        this.path = path;
        this.nearest = nearest;
        this.lost = lost;
    }

    static NumberOperand of(Path path) {
        return new NumberOperand(path, 0, 0);
    }

    static NumberOperand of(double value) {
        return new NumberOperand(null, value, 0);
    }

    /** The value must lie within the range of a double. */
    static NumberOperand exactly(BigDecimal value) {
        double nearest = value.doubleValue();
        double lost = nearest == 0 ? 0 : value.subtract(new BigDecimal(nearest)).doubleValue();
        return new NumberOperand(null, nearest, lost);
    }

    /** Takes a member's value from a sample, or returns false if it is absent. A constant is always there. */
    boolean load(ValueReader sample) {
        if (path == null) {
            return true;
        }
        ValueReader found = path.find(sample);
        if (found == null) {
            return false;
        }
        Scalar type = (Scalar) path.shape();
        long bits = path.bits(found);
        switch (type.kind()) {
            case FLOAT ->
                nearest = type.size() == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
            case UNSIGNED, OCTET, BITMASK, BITSET -> setHalves(bits >>> Integer.SIZE, (int) bits);
            default -> setHalves(bits >> Integer.SIZE, (int) bits);
        }
        return true;
    }

    /** Each half is exact as a double, and so is the error of their sum (Dekker's Fast2Sum). */
    private void setHalves(long highHalf, int lowHalf) {
        double high = (double) highHalf * 0x1p32;
        double low = (double) Integer.toUnsignedLong(lowHalf);
        nearest = high + low;
        lost = low - (nearest - high);
    }

    boolean is(Operator operator, NumberOperand other) {
        return nearest == other.nearest ? operator.holds(lost, other.lost) : operator.holds(nearest, other.nearest);
    }
}
