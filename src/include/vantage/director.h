/* Cutscenes, and who has a view. The directors and Sequence are classes, which vtg_create makes. */
#ifndef VANTAGE_DIRECTOR_H
#define VANTAGE_DIRECTOR_H

#include <vantage/view.h>

/* Borrows the Sequence's view, and plays from this time. */
VTG_API vtg_result vtg_sequence_play(vtg_world *world, vtg_id sequence, double from);
/* The same as writing its `time`. */
VTG_API vtg_result vtg_sequence_seek(vtg_world *world, vtg_id sequence, double time);
/* Cuts to its end and calls `on_finish`. It does nothing to one that is not playing. */
VTG_API vtg_result vtg_sequence_skip(vtg_world *world, vtg_id sequence);
VTG_API vtg_result vtg_sequence_duration(vtg_world *world, vtg_id sequence, double *seconds);

/* For directors and cutscenes of your own, each of which is a behaviour. A NULL blend cuts. */
/* Shows the director's new choice: at once, or when the view's last loan ends. */
VTG_API vtg_result vtg_view_direct(vtg_world *world, vtg_id view, vtg_id director, vtg_id camera,
                                   const vtg_blend *blend);
/* Holds directors off until the borrower gives the view back or is destroyed. A view has up to 16 loans. */
VTG_API vtg_result vtg_view_borrow(vtg_world *world, vtg_id view, vtg_id borrower);
/* After the last loan the view goes to its director's choice, or else to what it showed before the first. */
VTG_API vtg_result vtg_view_give_back(vtg_world *world, vtg_id view, vtg_id borrower, const vtg_blend *blend);

#endif
