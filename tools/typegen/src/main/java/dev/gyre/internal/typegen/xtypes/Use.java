package dev.gyre.internal.typegen.xtypes;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Spelling;
import dev.gyre.internal.typegen.model.Type;
import java.util.List;

/**
 * A type as it is written in one place. A typedef and a declared type have TypeObjects, and all else is described in place.
 *
 * @param skipped the dimensions of an array that belong to an array around this one, which a typedef separates from it
 */
record Use(Type type, Spelling spelling, int skipped) {
    static Use of(Type type, Spelling spelling) {
        return new Use(type instanceof Reference reference ? reference.target() : type, spelling, 0);
    }

    boolean hasObject() {
        return spelling instanceof Spelling.Typedef || type instanceof Type.Declared;
    }

    /** The name in its TypeObject. */
    String name() {
        if (spelling instanceof Spelling.Typedef typedef) {
            return typedef.name().toString();
        }
        return type instanceof Aggregate aggregate
                ? aggregate.wireName()
                : ((Type.Declared) type).name().toString();
    }

    /** What tells its TypeObject from others. A pragma can give one use of a struct other keys than the next. */
    List<Object> key() {
        return List.of(name(), type instanceof Aggregate aggregate ? aggregate.keyPaths() : List.of());
    }

    /** What a typedef names. */
    Use target() {
        return new Use(type, ((Spelling.Typedef) spelling).target(), skipped);
    }

    List<Integer> dimensions() {
        List<Integer> all = ((Type.Collection) type).dimensions();
        return all.subList(
                skipped, spelling instanceof Spelling.Array array ? skipped + array.dimensions() : all.size());
    }

    boolean isMap() {
        return type instanceof Type.Collection collection && collection.isMap();
    }

    Use mapKey() {
        return of(((Type.Collection) type).key(), spelling.argument(0));
    }

    /** That of a sequence or an array, or a map's value. */
    Use element() {
        Type.Collection collection = (Type.Collection) type;
        if (collection.isMap()) {
            return of(collection.value(), spelling.argument(1));
        }
        if (!(spelling instanceof Spelling.Array array)) {
            return of(collection.element(), spelling.argument(0));
        }
        int taken = skipped + array.dimensions();
        return taken < collection.dimensions().size()
                ? new Use(type, array.element(), taken)
                : of(collection.element(), array.element());
    }
}
