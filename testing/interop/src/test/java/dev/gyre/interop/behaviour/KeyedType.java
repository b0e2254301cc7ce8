package dev.gyre.interop.behaviour;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.dynamic.Trees;
import interop.AppendableNamed;
import interop.AppendableNumbered;
import interop.Grouped;
import interop.MutableNamed;
import interop.MutableNumbered;
import interop.Named;
import interop.Numbered;
import interop.ReorderedGrouped;
import java.util.Arrays;
import java.util.Map;

/** Converts between a {@link Sample} and a type of {@code keyed.idl}, as {@code commands.h} does. */
sealed interface KeyedType<T, V, B> {
    DataType<T, V, B> type();

    T fill(Sample sample);

    String key(V view);

    /** Fails unless each byte of the filler is right. */
    Sample check(V view);

    static KeyedType<?, ?, ?> named(String name) {
        return switch (name) {
            case "Numbered" -> new OfNumbered();
            case "Grouped" -> new OfGrouped();
            case "Named" -> new OfNamed();
            case "AppendableNumbered" -> new OfTree(AppendableNumbered.SCHEMA, "id");
            case "AppendableNamed" -> new OfTree(AppendableNamed.SCHEMA, "name");
            case "MutableNumbered" -> new OfTree(MutableNumbered.SCHEMA, "id");
            case "MutableNamed" -> new OfTree(MutableNamed.SCHEMA, "name");
            case "ReorderedGrouped" -> new OfTree(ReorderedGrouped.SCHEMA, "serial");
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static byte[] filler(Sample sample) {
        byte[] filler = new byte[sample.size()];
        for (int i = 0; i < filler.length; i++) {
            filler[i] = (byte) (sample.value() + i % 251);
        }
        return filler;
    }

    private static Sample checked(String key, int value, byte[] filler) {
        var sample = new Sample(key, value, filler.length);
        if (!Arrays.equals(filler, filler(sample))) {
            throw new AssertionError("The filler of " + sample + " is corrupt");
        }
        return sample;
    }

    record OfNumbered() implements KeyedType<Numbered, Numbered.View, Numbered.Builder> {
        @Override
        public DataType<Numbered, Numbered.View, Numbered.Builder> type() {
            return Numbered.TYPE;
        }

        @Override
        public Numbered fill(Sample sample) {
            var filled = new Numbered();
            filled.id = Integer.parseInt(sample.key());
            filled.value = sample.value();
            filled.filler = filler(sample);
            return filled;
        }

        @Override
        public String key(Numbered.View view) {
            return Integer.toString(view.id());
        }

        @Override
        public Sample check(Numbered.View view) {
            return checked(key(view), view.value(), view.copyTo(null).filler);
        }
    }

    /** The types that differ from the others only in their annotations. Their samples have no filler. */
    record OfTree(Schema schema, String keyName)
            implements KeyedType<Map<String, Object>, DynamicData, DynamicBuilder> {
        @Override
        public DataType<Map<String, Object>, DynamicData, DynamicBuilder> type() {
            return TreeType.of(schema);
        }

        @Override
        public Map<String, Object> fill(Sample sample) {
            Object key = keyName.equals("name") ? sample.key() : Long.valueOf(sample.key());
            return schema.equals(ReorderedGrouped.SCHEMA)
                    ? Map.of("group", 1, keyName, key, "value", sample.value())
                    : Map.of(keyName, key, "value", sample.value());
        }

        @Override
        public String key(DynamicData view) {
            return Trees.of(view).get(keyName).toString();
        }

        @Override
        public Sample check(DynamicData view) {
            return new Sample(key(view), ((Number) Trees.of(view).get("value")).intValue());
        }
    }

    record OfGrouped() implements KeyedType<Grouped, Grouped.View, Grouped.Builder> {
        @Override
        public DataType<Grouped, Grouped.View, Grouped.Builder> type() {
            return Grouped.TYPE;
        }

        @Override
        public Grouped fill(Sample sample) {
            var filled = new Grouped();
            filled.group = 1;
            filled.id = Long.parseLong(sample.key());
            filled.value = sample.value();
            filled.filler = filler(sample);
            return filled;
        }

        @Override
        public String key(Grouped.View view) {
            return Long.toString(view.id());
        }

        @Override
        public Sample check(Grouped.View view) {
            return checked(key(view), view.value(), view.copyTo(null).filler);
        }
    }

    record OfNamed() implements KeyedType<Named, Named.View, Named.Builder> {
        @Override
        public DataType<Named, Named.View, Named.Builder> type() {
            return Named.TYPE;
        }

        @Override
        public Named fill(Sample sample) {
            var filled = new Named();
            filled.name = sample.key();
            filled.value = sample.value();
            filled.filler = filler(sample);
            return filled;
        }

        @Override
        public String key(Named.View view) {
            return view.name().toString();
        }

        @Override
        public Sample check(Named.View view) {
            return checked(key(view), view.value(), view.copyTo(null).filler);
        }
    }
}
