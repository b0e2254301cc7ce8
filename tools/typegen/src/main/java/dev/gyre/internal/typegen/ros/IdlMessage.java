package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Notes;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.List;

/** Makes a ROS message of a struct, with the constants that IDL keeps in the module {@code Name_Constants}. */
final class IdlMessage {
    private IdlMessage() {}

    static Aggregate of(Name name, Model idl, Location start, Notes notes) {
        Aggregate struct =
                idl.find(name.toString()).orElseThrow(() -> start.error("the file does not declare " + name));
        if (struct.isUnion() || struct.extensibility() == Aggregate.Extensibility.MUTABLE) {
            throw struct.location().error("a ROS message can be neither a union nor @mutable");
        }
        List<Member> members = new ArrayList<>();
        for (Member member : struct.members()) {
            if (member.is(Trait.OPTIONAL) || !isFieldType(member.type())) {
                throw member.location()
                        .error("a ROS message cannot hold " + (member.is(Trait.OPTIONAL) ? "@optional " : "")
                                + member.type());
            }
            if (member.is(Trait.KEY)) {
                notes.add(
                        member.location(),
                        name + " has a key, and so does not match nodes of Humble or Jazzy, which ignore @key");
            }
            members.add(Member.plain(members.size(), member.name(), member.location(), member.type(), member.defaults())
                    .with(Trait.KEY, member.is(Trait.KEY)));
        }
        List<String> holder = new Name(name.modules(), name.simple() + "_Constants").path();
        List<Constant> constants = idl.constants().stream()
                .filter(constant -> constant.name().modules().equals(holder))
                .map(constant -> new Constant(
                        new Name(name.path(), constant.name().simple()),
                        constant.location(),
                        constant.type(),
                        constant.value()))
                .toList();
        return RosReader.message(name, struct.location(), members, constants);
    }

    private static boolean isFieldType(Type type) {
        if (type instanceof Type.Collection collection) {
            return collection.dimensions().size() <= 1
                    && !(collection.element() instanceof Type.Collection)
                    && isFieldType(collection.element());
        }
        return (type instanceof Primitive && type != Primitive.FLOAT128)
                || type instanceof Type.Text
                || (type instanceof Aggregate part && part.isRos());
    }
}
