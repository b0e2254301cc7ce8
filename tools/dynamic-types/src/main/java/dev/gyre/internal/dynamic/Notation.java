package dev.gyre.internal.dynamic;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.AbstractConstruct;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** The ways to write a sample as text. */
public enum Notation {
    /** One line. Numbers that are not finite, which JSON lacks, are strings such as "NaN". */
    JSON,
    /** One document, which ends with a line break. */
    YAML;

    private static final int MAX_YAML_LENGTH = 256 << 20;
    private static final Pattern NOT_PLAIN_ASCII = Pattern.compile("[^ -~\\n]");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{fffd}]");
    private static final Tag PLAIN = new Tag("!plain");
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** Writes a sample or any part of one. Nothing in the text can drive a terminal or reorder a line. */
    public String format(@Nullable Object tree) {
        try {
            String text = this == JSON
                    ? MAPPER.writeValueAsString(tree)
                    : new Yaml(new Quoting(dumperOptions()), dumperOptions()).dump(tree);
            return NOT_PLAIN_ASCII.matcher(text).replaceAll(found -> Matcher.quoteReplacement(escape(found.group())));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    /** Characters that need it occur only between double quotes. */
    private String escape(String character) {
        if (!UNPRINTABLE.matcher(character).matches()) {
            return character;
        }
        return this == YAML && character.length() > 1
                ? "\\U%08x".formatted(character.codePointAt(0))
                : character.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
    }

    /** Throws {@link IllegalArgumentException} with the line and column of a mistake. */
    public Map<String, Object> parse(String text) {
        return sampleOf(this == JSON ? parseJson(text) : parseYaml(yaml -> yaml.load(text)));
    }

    /** As {@link #parse}, for any number of YAML documents. Empty ones are passed over. */
    public static List<Map<String, Object>> parseDocuments(String text) {
        return parseYaml(yaml -> StreamSupport.stream(yaml.loadAll(text).spliterator(), false)
                .filter(Objects::nonNull)
                .map(Notation::sampleOf)
                .toList());
    }

    private static Map<String, Object> sampleOf(@Nullable Object document) {
        Map<String, Object> sample = new LinkedHashMap<>();
        if (document instanceof Map<?, ?> members) {
            members.forEach((name, value) -> sample.put(String.valueOf(name), value));
        } else if (document != null) {
            throw TreeParser.mismatch("a sample", "a mapping of members", document);
        }
        return sample;
    }

    private static @Nullable Object parseJson(String text) {
        try {
            return MAPPER.readValue(text.replaceFirst("^\uFEFF", ""), Object.class);
        } catch (JsonProcessingException e) {
            String place = e.getLocation() == null
                    ? ""
                    : place(e.getLocation().getLineNr(), e.getLocation().getColumnNr());
            throw new IllegalArgumentException(place + e.getOriginalMessage(), e);
        }
    }

    private static <T> T parseYaml(Function<Yaml, T> loader) {
        LoaderOptions loading = new LoaderOptions();
        loading.setAllowDuplicateKeys(false);
        loading.setCodePointLimit(MAX_YAML_LENGTH);
        DumperOptions dumping = dumperOptions();
        try {
            return loader.apply(
                    new Yaml(new Untyping(loading), new Representer(dumping), dumping, loading, new Untyped()));
        } catch (MarkedYAMLException e) {
            throw new IllegalArgumentException(
                    place(e.getProblemMark().getLine() + 1, e.getProblemMark().getColumn() + 1) + e.getProblem(), e);
        } catch (YAMLException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static String place(int line, int column) {
        return "line " + line + ", column " + column + ": ";
    }

    private static DumperOptions dumperOptions() {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        return options;
    }

    /** Quotes every string but simple words, so that readers of any YAML version get the same text back. */
    private static final class Quoting extends Representer {
        private static final Pattern SIMPLE = Pattern.compile("(?![yYnN]$)[A-Za-z_/][\\w/ .-]*");

        Quoting(DumperOptions options) {
            super(options);
            // YAML 1.1 takes an exponent without a sign for text.
            representers.put(
                    Double.class,
                    value -> Double.isFinite((Double) value)
                            ? representScalar(Tag.FLOAT, value.toString().replaceFirst("E(?=\\d)", "E+"))
                            : new RepresentNumber() {}.representData(value));
            // SnakeYAML knows .inf and .NaN only for doubles.
            representers.put(Float.class, value -> representData(Double.valueOf(value.toString())));
            representers.put(
                    String.class,
                    value -> representScalar(
                            Tag.STR,
                            value.toString(),
                            SIMPLE.matcher(value.toString()).matches()
                                    ? ScalarStyle.PLAIN
                                    : ScalarStyle.DOUBLE_QUOTED));
        }
    }

    /** Leaves scalars as text for the member's type to interpret, so that a string such as 1.10 or "no" survives. */
    private static final class Untyped extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(PLAIN, PlainScalar.FORMS, "-+0123456789tTfFyYnNoO");
        }
    }

    /** Makes the {@link PlainScalar}s that {@link Untyped} finds. */
    private static final class Untyping extends SafeConstructor {
        Untyping(LoaderOptions options) {
            super(options);
            yamlConstructors.put(PLAIN, new AbstractConstruct() {
                @Override
                public Object construct(Node node) {
                    if (node instanceof ScalarNode scalar
                            && PlainScalar.FORMS.matcher(scalar.getValue()).matches()) {
                        return new PlainScalar(scalar.getValue());
                    }
                    throw new YAMLException("the tag " + PLAIN + " is unknown");
                }
            });
            yamlConstructors.put(Tag.MERGE, new ConstructYamlStr());
        }
    }
}
