package dev.gyre.internal.typegen.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What was passed over in the input, for its author to see. Each remark is kept once, with its first place. */
public final class Notes {
    private final Map<String, Location> places = new LinkedHashMap<>();

    public void add(Location at, String remark) {
        places.putIfAbsent(remark, at);
    }

    public List<String> lines() {
        return places.entrySet().stream()
                .map(note -> note.getValue() + ": note: " + note.getKey())
                .toList();
    }
}
