package dev.gyre.internal.doctor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists the fields in which two definitions differ, the outer ones first. A part that is used twice is listed once. */
public final class Differences {
    private static final int MAX_SHOWN = 10;

    /** Two peers' types could otherwise make a million pairs of declarations. */
    private static final int MAX_COMPARED = 1024;

    private record Place(String prefix, Outline first, Outline second) {}

    private final List<String> found = new ArrayList<>();
    private final Queue<Place> waiting = new ArrayDeque<>();
    private final Set<List<String>> compared = new HashSet<>();
    private final String firstSide;
    private final String secondSide;

    private Differences(String firstSide, String secondSide) {
        this.firstSide = firstSide;
        this.secondSide = secondSide;
    }

    /** Clauses for one sentence, or nothing if the fields are alike. The sides are such as "the publisher". */
    public static Optional<String> between(String firstSide, Outline first, String secondSide, Outline second) {
        var differences = new Differences(firstSide, secondSide);
        differences.add(new Place("", first, second));
        while (!differences.waiting.isEmpty()) {
            differences.compare(differences.waiting.remove());
        }
        List<String> all = differences.found;
        String shown = all.stream().limit(MAX_SHOWN).collect(Collectors.joining("; "));
        return Optional.of(all.size() > MAX_SHOWN ? "%s; and %d more".formatted(shown, all.size() - MAX_SHOWN) : shown)
                .filter(_ -> !all.isEmpty());
    }

    private void add(Place place) {
        if (compared.size() < MAX_COMPARED && compared.add(List.of(place.first.name(), place.second.name()))) {
            waiting.add(place);
        }
    }

    private void compare(Place place) {
        Map<String, Outline.Field> first = byName(place.first);
        Map<String, Outline.Field> second = byName(place.second);
        first.forEach((name, field) -> {
            Outline.Field other = second.get(name);
            if (other == null) {
                addLone(place, field, firstSide);
                return;
            }
            if (!field.type().equals(other.type())) {
                found.add("%s%s is %s in %s and %s in %s"
                        .formatted(place.prefix, name, field.type(), firstSide, other.type(), secondSide));
            }
            if (field.part().isPresent() && other.part().isPresent()) {
                add(new Place(
                        place.prefix + name + ".",
                        field.part().get(),
                        other.part().get()));
            }
        });
        second.values().stream()
                .filter(field -> !first.containsKey(field.name()))
                .forEach(field -> addLone(place, field, secondSide));
        compareOrder(
                place.prefix,
                first.keySet().stream().filter(second::containsKey).toList(),
                second.keySet().stream().filter(first::containsKey).toList());
    }

    private void addLone(Place place, Outline.Field field, String side) {
        found.add("%s%s (%s) is only in %s".formatted(place.prefix, field.name(), field.type(), side));
    }

    private void compareOrder(String prefix, List<String> first, List<String> second) {
        IntStream.range(0, first.size())
                .filter(i -> !first.get(i).equals(second.get(i)))
                .findFirst()
                .ifPresent(i -> found.add("%s%s comes before %s in %s and after it in %s"
                        .formatted(prefix, first.get(i), second.get(i), firstSide, secondSide)));
    }

    private static Map<String, Outline.Field> byName(Outline outline) {
        Map<String, Outline.Field> fields = new LinkedHashMap<>();
        outline.fields().forEach(field -> fields.put(field.name(), field));
        return fields;
    }
}
