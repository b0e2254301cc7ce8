package dev.gyre.internal.cli.common;

import dev.gyre.internal.dynamic.Abbreviation;
import dev.gyre.internal.dynamic.Notation;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How samples are printed: as YAML documents, or as lines of JSON. */
public record SampleFormat(boolean isJson, boolean isFullLength) {
    /** How many elements of a list are shown. */
    public int maxElements() {
        return isJson || isFullLength ? Integer.MAX_VALUE : Abbreviation.MAX_ELEMENTS;
    }

    public String text(@Nullable Object tree) {
        return isJson ? Notation.JSON.format(tree) : Notation.YAML.format(tree) + "---";
    }

    /** What stands for a sample whose definition is unknown. */
    public Map<String, Object> inHex(String typeName, byte[] payload) {
        int shown = Math.min(payload.length, maxElements());
        Map<String, Object> sample = new LinkedHashMap<>();
        sample.put("type", typeName);
        sample.put("length", payload.length);
        sample.put(
                "hex",
                HexFormat.ofDelimiter(isJson ? "" : " ").formatHex(payload, 0, shown)
                        + (shown < payload.length ? " " + Abbreviation.of(payload.length - shown) : ""));
        return sample;
    }
}
