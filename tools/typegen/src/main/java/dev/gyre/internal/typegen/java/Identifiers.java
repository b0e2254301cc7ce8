package dev.gyre.internal.typegen.java;

import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Hands out Java identifiers that differ from each other. A keyword or a name that is taken gains an underscore. */
final class Identifiers {
    private final Set<String> taken = new HashSet<>();

    Identifiers reserve(Collection<String> names) {
        taken.addAll(names);
        return this;
    }

    String claim(String wanted) {
        String name = legal(wanted);
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    static String legal(String name) {
        return SourceVersion.isName(name) ? name : SourceVersion.isIdentifier(name) ? name + "_" : "_" + name;
    }

    /** {@code frame_id} and {@code FRAME_ID} become {@code frameId}. */
    static String lowerCamel(String name) {
        StringBuilder result = new StringBuilder();
        for (String word : name.split("_", -1)) {
            String cased = word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word;
            result.append(result.isEmpty() ? uncapitalize(cased) : capitalize(cased));
        }
        return result.isEmpty() ? "unnamed" : result.toString();
    }

    /** {@code sensor_reading} becomes {@code SensorReading}, and {@code UUID} stays. */
    static String upperCamel(String name) {
        StringBuilder result = new StringBuilder();
        for (String word : name.split("[^A-Za-z0-9]", -1)) {
            result.append(capitalize(word));
        }
        return result.isEmpty() ? "Unnamed" : result.toString();
    }

    static String capitalize(String word) {
        return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    private static String uncapitalize(String word) {
        return word.isEmpty() ? word : Character.toLowerCase(word.charAt(0)) + word.substring(1);
    }
}
