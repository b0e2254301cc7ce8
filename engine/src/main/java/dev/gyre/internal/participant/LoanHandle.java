package dev.gyre.internal.participant;

import dev.gyre.Loan;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;

/** One loan, as the application has it. */
final class LoanHandle extends Handles.Handle<WriterLoan<?, ?>> implements Loan<Object> {
    private static final Handles.Table<WriterLoan<?, ?>, LoanHandle> TABLE = new Handles.Table<>(LoanHandle::new);

    private LoanHandle(Handles.Block<WriterLoan<?, ?>> block) {
        super(block);
    }

    static Handles<WriterLoan<?, ?>, LoanHandle> of(WriterLoan<?, ?> loan) {
        return new Handles<>(TABLE, loan);
    }

    @Override
    public Object builder() {
        return loan().builder();
    }

    @Override
    public WriteResult publish() {
        return loan().publish(LocalWriter.NO_OPTIONS);
    }

    @Override
    public WriteResult publish(WriteOptions options) {
        return loan().publish(options);
    }

    @Override
    public void close() {
        WriterLoan<?, ?> loan = tryClose();
        if (loan == null) {
            throw new IllegalStateException("The loan is closed already");
        }
        loan.end();
    }

    private WriterLoan<?, ?> loan() {
        WriterLoan<?, ?> loan = owner();
        if (loan == null) {
            throw WriterLoan.spent();
        }
        return loan;
    }
}
