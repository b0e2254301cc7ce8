package dev.gyre.internal.prelink;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Every kind of call site that is rewritten. Its results are made of the JDK's classes, so two loaders' can be compared. */
public final class Sites implements Supplier<List<Object>> {
    interface Marked extends Runnable {}

    sealed interface Shape {
        default Supplier<String> describer() {
            return () -> "a " + kind();
        }

        private String kind() {
            return switch (this) {
                case Circle circle when circle.radius() > 1 -> "large circle";
                case Square _ -> "square";
                case Circle _ -> "circle";
            };
        }
    }

    record Circle(double radius) implements Shape {}

    record Square(boolean a, byte b, char c, short d, int e, long f, float g, String h) implements Shape {}

    private final List<Object> results = new ArrayList<>();

    @Override
    public List<Object> get() {
        capture(3, 1L << 40, "text", 0.5, true);
        convert();
        share();
        compare();
        return results;
    }

    private void capture(int small, long large, String text, double fraction, boolean flag) {
        List<Supplier<Object>> suppliers = List.of(
                () -> small + text + large + fraction + flag,
                () -> text + results.size(),
                () -> large - small,
                text::length,
                ArrayList::new,
                this::secret);
        suppliers.forEach(supplier -> results.add(supplier.get()));
    }

    private int secret() {
        return 42;
    }

    @SuppressWarnings("unchecked") // A wrong argument must fail as it would have.
    private void convert() {
        ToLongFunction<Integer> unboxAndWiden = Sites::twice;
        IntToLongFunction widen = Sites::twice;
        IntFunction<Object> box = List::of;
        ToDoubleFunction<List<Integer>> unboxResult = List::getFirst;
        Predicate<List<Boolean>> unboxFlag = List::getFirst;
        Function<Character, Integer> widenChar = Character::getNumericValue;
        BiFunction<String, Integer, Character> boxResult = String::charAt;
        Consumer<Long> dropResult = Sites::twice;
        LongSupplier widenResult = this::secret;
        IntFunction<int[]> array = int[]::new;
        dropResult.accept(1L);
        results.addAll(List.of(
                unboxAndWiden.applyAsLong(4),
                widen.applyAsLong(Integer.MAX_VALUE),
                box.apply(5),
                unboxResult.applyAsDouble(List.of(6)),
                unboxFlag.test(List.of(true)),
                widenChar.apply('7'),
                boxResult.apply("abc", 1),
                widenResult.getAsLong(),
                Arrays.toString(array.apply(2))));
        try {
            results.add(((ToLongFunction<Object>) (Object) unboxAndWiden).applyAsLong("text"));
        } catch (ClassCastException e) {
            results.add("refused");
        }
    }

    private static long twice(long value) {
        return 2 * value;
    }

    private void share() {
        results.add(constant().equals(constant()));
        Runnable marked = (Marked) () -> {};
        results.add(marked instanceof Marked);
        results.add(constant() instanceof Marked);
    }

    private static Runnable constant() {
        return () -> {};
    }

    private void compare() {
        List<Shape> shapes = List.of(
                new Circle(0.0),
                new Circle(-0.0),
                new Circle(2),
                new Circle(Double.NaN),
                new Circle(Double.NaN),
                new Square(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, 0.5f, "h"),
                new Square(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, 0.5f, "h"),
                new Square(false, (byte) -1, 'c', (short) -2, 3, 1L << 33, 0.5f, "h"),
                new Square(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, 0.5f, null));
        for (Shape shape : shapes) {
            results.addAll(List.of(
                    shape.hashCode(), shape.toString(), shape.describer().get()));
            shapes.forEach(other -> results.add(shape.equals(other)));
        }
        for (Object value : Arrays.asList(null, "text", 1)) {
            results.add(
                    switch (value) {
                        case null -> "null";
                        case String text -> text;
                        default -> "other";
                    });
        }
    }
}
