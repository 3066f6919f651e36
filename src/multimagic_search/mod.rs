//! Multimagic squares at orders with no closed form.
