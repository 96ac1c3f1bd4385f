"""What results share: their interface, folders, file formats, figures and pages."""
