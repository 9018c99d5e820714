// Ctrl-C, and the other signals that ask a program to end.
#pragma once

namespace dexcut::app {

/// From now on they remove any file that is half written, say so, and end the program as they would have.
void handle_interrupts();

/// From now on Ctrl-C is only noted, unless it comes again before `take_interrupt` has been answered by the user.
void defer_interrupt();
/// True once for each that was noted.
bool take_interrupt();
/// The user chose to go on, so the next is deferred again.
void forgive_interrupt();
/// Ends the program as Ctrl-C does, if one was noted and not forgiven.
void end_if_interrupted();

} // namespace dexcut::app
