package dev.gyre.internal.prelink;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.Optional;

/** A static method that does what an {@code invokedynamic} would have the JVM generate. It joins the caller's class. */
interface Linkage {
    MethodTypeDesc type();

    void write(CodeBuilder code);

    /** Empty for what is left to the JVM, such as a serializable lambda or a record's {@code toString}. */
    static Optional<Linkage> of(InvokeDynamicInstruction site) {
        String bootstrap = site.bootstrapMethod().owner().descriptorString()
                + site.bootstrapMethod().methodName();
        return switch (bootstrap) {
            case "Ljava/lang/invoke/LambdaMetafactory;metafactory" -> Optional.of(new Lambda(site));
            case "Ljava/lang/runtime/ObjectMethods;bootstrap" -> RecordMethod.of(site);
            case "Ljava/lang/runtime/SwitchBootstraps;typeSwitch" -> TypeSwitch.of(site);
            default -> Optional.empty();
        };
    }
}
