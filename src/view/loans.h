/* Who has a view. A director chooses its camera, and a cutscene borrows it. While a loan lasts, directors
 * go on choosing but do not show. Loans nest, and only the newest shows. */
#ifndef VTG_VIEW_LOANS_H
#define VTG_VIEW_LOANS_H

#include "view/blend.h"

enum { MAX_LOANS = 16 };

typedef struct loan {
    vtg_id borrower;
    vtg_id found; /* what to show when it ends; 0 is the control's eye */
} loan;

typedef struct loans {
    vtg_id director, choice; /* the last to choose, and what */
    bool choice_waits;       /* it was made during a loan */
    bool insists;            /* the oldest loan's `found` was asked for, and outranks the choice */
    int64_t count;
    loan stack[MAX_LOANS]; /* oldest first */
} loans;

struct view;

extern const field vtg_loan_fields[];

/* Each of these that takes a blend takes over its samples. */
void view_direct(struct view *v, const frame *f, vtg_id director, vtg_id choice, layer blend);
/* Reminds a view of a choice, if it has no director that is at work. */
void view_offer_choice(struct view *v, const frame *f, vtg_id director, vtg_id choice);

/* Borrowing again makes its loan the newest. It fails past MAX_LOANS. */
vtg_result view_borrow(struct view *v, const frame *f, vtg_id borrower);
/* NULL if it has none. */
loan *view_loan_of(struct view *v, vtg_id borrower);
/* Shows a camera now, or once newer loans have ended. */
void view_show_borrowed(struct view *v, const frame *f, vtg_id borrower, vtg_id id, layer blend);
/* With `after`, the view ends on that camera once every loan is over. */
void view_give_back(struct view *v, const frame *f, vtg_id borrower, vtg_id after, layer blend);
/* Ends a loan and leaves the picture, unless a director's choice is waiting. */
void view_drop_loan(struct view *v, const frame *f, vtg_id borrower);
/* Ends the loans of borrowers that have been destroyed. */
void view_review_loans(struct view *v, const frame *f);

#endif
